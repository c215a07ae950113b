/** Where deleted files went. Git's own detection stops at a missing blob, and would compare every commit's files. */
import { mapOf, remembering } from '../base/collections';
import { readBlobs } from './blobs';
import { cachedAnswers } from './cache';
import { momentOf, type FileChange } from './history';
import { baseName, extensionOf, folderOf } from './path-set';
import type { Repo } from './repo';
import { essentialLines, shareLeft, similarityTo } from './similarity';

const MAX_CANDIDATES = 12;
const SIMILAR = 0.5;
/** Enough where the name stays too, as when a module moves and its imports are rewritten. */
const SIMILAR_FOR_NAMESAKE = 0.25;

/** Less alike than this, two files may only share their boilerplate. */
const VERY_SIMILAR = 0.8;

/** `certain`: the old content is all there, and nowhere else. `likely`: nearly all of it is. */
export type Certainty = 'certain' | 'likely' | 'guess';

export function leastOf(...certainties: Certainty[]): Certainty {
  return certainties.includes('guess') ? 'guess' : certainties.includes('likely') ? 'likely' : 'certain';
}

interface Successor {
  path: string;
  certainty: Certainty;
}

export interface Fate {
  /** The commit that took the path away. */
  left: FileChange;
  /** The last step of the chain: the rename that gave the present name, or the deletion. */
  last: FileChange;
  /** Its path at HEAD, if it has one. */
  to?: string;
  /** Of the least sure step. */
  certainty: Certainty;
}

/** The fate of each path that a commit deleted, through any chain of renames. */
export async function followRenames(repo: Repo, paths: Iterable<string>): Promise<Map<string, Fate>> {
  const fates = mapOf(paths, (path): Fate | undefined => {
    const left = deletionOf(repo, path);
    return left && { left, last: left, certainty: 'certain' };
  });

  let travelling = [...fates.values()];
  // Renames on two branches can lead in a circle.
  const passed = new Map(travelling.map(fate => [fate, new Set([fate.last])]));
  while (travelling.length > 0) {
    const successors = await successorsOf(
      repo,
      travelling.map(fate => fate.last.path),
    );
    travelling = travelling.filter(fate => {
      const next = successors.get(fate.last.path);
      if (next === undefined) return false;
      const deletion = repo.files.hasFile(next.path) ? undefined : deletionOf(repo, next.path);
      fate.certainty = leastOf(fate.certainty, next.certainty);
      if (!deletion) fate.to = next.path;
      if (!deletion || passed.get(fate)?.has(deletion)) return false;
      passed.get(fate)?.add(deletion);
      fate.last = deletion;
      return true;
    });
  }
  return fates;
}

/** The name that each path got in the commit that last deleted it. */
export function successorsOf(repo: Repo, paths: readonly string[]): Promise<Map<string, Successor>> {
  return cachedAnswers(repo.historyCache('renames'), paths, open => findSuccessors(repo, open));
}

/** Not always the path's newest change: a branch may have edited the file after another had deleted it. */
function deletionOf({ history }: Repo, path: string): FileChange | undefined {
  const latest = history.changesOf(path).find(({ kind }) => kind !== 'modified');
  return latest?.kind === 'deleted' ? latest : undefined;
}

async function findSuccessors(repo: Repo, paths: string[]): Promise<Map<string, Successor>> {
  const successors = new Map<string, Successor>();
  const toCompare = new Map<FileChange, FileChange[]>();
  for (const deletion of paths.flatMap(path => deletionOf(repo, path) ?? [])) {
    const added = deletion.commit.changes.filter(change => change.kind === 'added');
    const identical = added.filter(change => change.after === deletion.before);
    const candidates = closestByName(deletion.path, identical.length > 0 ? identical : added);
    toCompare.set(deletion, candidates);
  }

  const blobs = await readBlobs(
    repo,
    [...toCompare].flatMap(([{ before }, added]) =>
      added.length > 0 ? [before, ...added.map(each => each.after)] : [],
    ),
  );
  for (const [deletion, candidates] of toCompare) {
    const before = blobs.get(deletion.before ?? '');
    let likeness: ((after: string) => number) | undefined;
    let best = 0;
    for (const candidate of candidates) {
      const after = blobs.get(candidate.after ?? '');
      const isNamesake = stemOf(candidate.path) === stemOf(deletion.path);
      // All empty files are identical, which says nothing about where one went.
      let score = Number(candidate.after === deletion.before && (before?.trim() !== '' || isNamesake));
      if (score === 0 && before !== undefined && after !== undefined)
        score = (likeness ??= similarityTo(before))(after);
      if (score < (isNamesake ? SIMILAR_FOR_NAMESAKE : SIMILAR)) continue;
      const similarity = score;
      if (isNamesake) score += SIMILAR - SIMILAR_FOR_NAMESAKE;
      if (score <= best) continue;
      best = score;
      const keepsAll = shareLeft(essentialLines(before ?? ''), essentialLines(after ?? '')) === 1;
      const isWhole = keepsAll || (candidate.after === deletion.before && before?.trim() !== '');
      const certainty =
        similarity < VERY_SIMILAR || hasTwin(repo, deletion, candidate) ? 'guess' : isWhole ? 'certain' : 'likely';
      successors.set(deletion.path, { path: candidate.path, certainty });
    }
  }
  return successors;
}

/** Content that other files have too is boilerplate, and says nothing of where one of them went. */
function hasTwin({ history }: Repo, deletion: FileChange, addition: FileChange): boolean {
  const namesakes = history.paths.endingWith(baseName(deletion.path)).flatMap(path => history.changesOf(path));
  return [...deletion.commit.changes, ...namesakes].some(
    ({ path, before, after }) =>
      path !== deletion.path &&
      path !== addition.path &&
      [before, after].includes(deletion.before) &&
      // An earlier or later name of the same file had it at another time.
      (history.blobAt(path, momentOf(deletion.commit)) !== undefined ||
        deletion.commit.changes.some(each => each.path === path)),
  );
}

const stemOf = (path: string): string => baseName(path).replace(/(?<=.)\.[^.]*$/, '');

function closestByName(path: string, changes: FileChange[]): FileChange[] {
  const wordsOf = (text: string): string[] => text.split(/[^\p{L}\p{N}]+|(?=\p{Lu})/u).map(word => word.toLowerCase());
  const nameWords = new Set(wordsOf(stemOf(path)));
  const folderWords = new Set(wordsOf(folderOf(path)));
  const sharedWithFolder = remembering(
    (folder: string) => wordsOf(folder).filter(word => folderWords.has(word)).length,
  );
  const closeness = (other: string): number =>
    (stemOf(other) === stemOf(path) ? 100 : 0) +
    (extensionOf(other) === extensionOf(path) ? 10 : 0) +
    3 * wordsOf(stemOf(other)).filter(word => nameWords.has(word)).length +
    sharedWithFolder(folderOf(other));
  return changes
    .map(change => ({ change, score: closeness(change.path) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, MAX_CANDIDATES)
    .map(({ change }) => change);
}
