/**
 * Which commit wrote each line of a note. `git blame` takes a process per file and credits whoever moved or re-indented
 * a line; this reads all versions of all notes in one batch and goes by the line's words.
 */
import { groupBy, mapOf, remembering } from '../base/collections';
import { noteGap } from '../base/gaps';
import { someOf } from '../base/text';
import { withoutListMarker } from '../text/list-markers';
import { words } from '../text/words';
import { readBlobs } from './blobs';
import { cachedAnswers } from './cache';
import type { Commit, FileChange } from './history';
import { extensionOf } from './path-set';
import { isCutOff, type Repo } from './repo';

const MAX_VERSIONS = 300;
/** A commit that adds more notes than this is putting existing memory under version control. */
const MAX_NEW_NOTES = 10;
const MAX_RENAME_SOURCES = 20;
const MIN_REWRITTEN_LINES = 3;
const MAX_MERGE_ADDITIONS = 20;
/** A new line is an old one, edited, if either has this share of the other's words. */
const SAME_LINE = 0.6;

interface Origin {
  commit: Commit;
  /** Unless the line was `written` then, its words may be older. `wholesale`: the whole file was imported or rewritten. */
  how: 'written' | 'edited' | 'wholesale';
}

export type Blame = (path: string, line: string) => Origin | undefined;

type StoredOrigins = [commit: string, how: Origin['how'], lines: string[]][];
type LinesOf = (blob: string | undefined) => ReadonlySet<string> | undefined;

/** The answer is nothing for a line that is not committed. */
export async function blameFiles(repo: Repo, paths: readonly string[]): Promise<Blame> {
  const committed = paths.filter(path => repo.history.changesOf(path).length > 0);
  const long = committed.filter(path => repo.history.changesOf(path).length > MAX_VERSIONS);
  if (long.length > 0) noteGap(`Lines are dated by only the last ${MAX_VERSIONS} versions of ${someOf(long)}.`);
  const stored = await cachedAnswers(repo.historyCache('blame'), committed, open => traceFiles(repo, open));
  const origins = new Map<string, Map<string, Origin>>();
  for (const [path, groups] of stored) {
    const byLine = new Map<string, Origin>();
    for (const [id, how, lines] of groups) {
      const commit = repo.history.commit(id);
      if (commit) for (const line of lines) byLine.set(line, { commit, how });
    }
    origins.set(path, byLine);
  }
  const merges = await mergesThatAdded(
    repo,
    paths.filter(path => !committed.includes(path) && repo.blobIds.has(path)),
  );
  return (path, line) => origins.get(path)?.get(wordsOf(line)) ?? merges.get(path);
}

/** The log lists no changes for a merge, so a note that was added while one was resolved is not in it. */
async function mergesThatAdded({ git, history, historyCache }: Repo, paths: string[]): Promise<Map<string, Origin>> {
  const undated = paths.slice(MAX_MERGE_ADDITIONS);
  if (git && undated.length > 0) noteGap(`No commit was sought to date ${someOf(undated)}.`);
  const ids = await cachedAnswers(historyCache('merge-additions'), paths.slice(0, MAX_MERGE_ADDITIONS), async open => {
    const found = new Map<string, string>();
    for (const path of open) {
      const answer = await git?.('log', ['--max-count=1', '--format=%H', 'HEAD', '--', `:(literal)${path}`]);
      found.set(path, answer?.stdout.trim() ?? '');
    }
    return found;
  });
  return mapOf(ids.keys(), (path): Origin | undefined => {
    const commit = history.commit(ids.get(path) ?? '');
    return commit && { commit, how: 'wholesale' };
  });
}

/** A line without its list marker, and without the spacing that formatters change. */
function wordsOf(line: string): string {
  return withoutListMarker(line.replace(/\s{2,}|[^\S ]/g, ' ').trim());
}

async function traceFiles(repo: Repo, paths: string[]): Promise<Map<string, StoredOrigins>> {
  const versions = paths.map(path => [path, versionsOf(repo, path)] as const);
  const blobs = await readBlobs(
    repo,
    versions.flatMap(([, changes]) => changes.flatMap(change => [change.before, change.after])),
  );
  // From one version to the next, nearly all lines stay.
  const wordsOfLine = remembering(wordsOf);
  const linesOf: LinesOf = remembering(blob => {
    const text = blob === undefined ? '' : blobs.get(blob);
    return text === undefined ? undefined : new Set(text.split('\n').map(wordsOfLine).filter(Boolean));
  });
  return new Map(versions.map(([path, changes]) => [path, traceLines(repo, path, changes, linesOf)]));
}

/** The file's changes, then those of the notes that were deleted as it appeared: it may be one of them, renamed. */
function versionsOf(repo: Repo, path: string): readonly FileChange[] {
  const { history } = repo;
  const own = history.changesOf(path);
  const birth = own.at(-1);
  if (birth && isCutOff(repo, birth.commit)) return own.slice(0, MAX_VERSIONS);
  const deleted = birth?.commit.changes.filter(other => other.kind === 'deleted' && extensionOf(other.path) === 'md');
  const identical = deleted?.filter(other => other.before === birth?.after) ?? [];
  const sources = identical.length > 0 ? identical : (deleted ?? []).slice(0, MAX_RENAME_SOURCES);
  const earlier = sources.flatMap(source => {
    const changes = history.changesOf(source.path);
    return changes.slice(changes.indexOf(source));
  });
  return [...own, ...earlier].slice(0, MAX_VERSIONS);
}

function traceLines(repo: Repo, path: string, versions: readonly FileChange[], linesOf: LinesOf): StoredOrigins {
  const origins: StoredOrigins = [];
  // A merge can keep lines that the newest listed version lacks, so the one before it counts too.
  const open = new Set(
    versions.slice(0, 2).flatMap(change => (change.path === path ? [...(linesOf(change.after) ?? [])] : [])),
  );
  for (const change of versions) {
    const [before, after] = [linesOf(change.before), linesOf(change.after)];
    const sources = versions.filter(other => other.commit === change.commit && other.path !== change.path);
    const moved = (line: string): boolean => sources.some(source => linesOf(source.before)?.has(line));
    const written = [...open].filter(line => after?.has(line) && !before?.has(line) && !moved(line));
    if (written.length === 0) continue;
    for (const line of written) open.delete(line);
    const wholesale = !before || isImport(repo, change) || isRewrite(before, after ?? before);
    const dropped = wholesale ? [] : [...before].filter(line => !after?.has(line)).map(line => new Set(words(line)));
    const howOf = (line: string): Origin['how'] =>
      wholesale ? 'wholesale' : isEditOf(dropped, line) ? 'edited' : 'written';
    for (const [how, lines] of groupBy(written, howOf)) origins.push([change.commit.id, how, lines]);
  }
  const oldest = versions.at(-1);
  if (oldest && open.size > 0) origins.push([oldest.commit.id, 'wholesale', [...open]]);
  return origins;
}

function isEditOf(dropped: readonly ReadonlySet<string>[], line: string): boolean {
  if (dropped.length === 0) return false;
  const own = [...new Set(words(line))];
  return dropped.some(old => {
    const shared = own.filter(word => old.has(word)).length;
    return shared > 1 && shared >= Math.min(own.length, old.size) * SAME_LINE;
  });
}

function isImport(repo: Repo, { kind, commit }: FileChange): boolean {
  const isNewNote = (other: FileChange): boolean => other.kind === 'added' && extensionOf(other.path) === 'md';
  return kind === 'added' && (isCutOff(repo, commit) || commit.changes.filter(isNewNote).length > MAX_NEW_NOTES);
}

function isRewrite(before: ReadonlySet<string>, after: ReadonlySet<string>): boolean {
  const dropped = [...before].filter(line => !after.has(line)).length;
  return dropped >= MIN_REWRITTEN_LINES && dropped * 2 >= before.size;
}
