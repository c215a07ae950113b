/** What became of paths that are not in the working tree. */
import { groupBy } from '../../base/collections';
import { findElsewhere, type Whereabouts } from '../../repo/elsewhere';
import { citeCommit, type FileChange } from '../../repo/history';
import { folderOf } from '../../repo/path-set';
import { followRenames, type Fate } from '../../repo/renames';
import { absolutePath, type Repo } from '../../repo/repo';
import { matchPath, readingsOf } from '../present/paths';
import { commitRef, type PathMention, type Resolution } from '../types';
import type { Written, WrittenAt } from '../written';
import { respell } from './respell';

/** So many of a folder's files are followed to tell where the folder went. */
const FOLDER_SAMPLE = 8;
/** A name that so many files have had, such as `index.ts`, means none of them. */
const MAX_NAMESAKES = 12;

const NESTED_FILE = /\/[^/]+\.[a-z\d]+$/;
const PLACEHOLDER = /NNN|XXX|YYYY|\b(?:foo|bar|baz|xxx|my|your|example|name)(?![a-z])/;

/** A file or folder that the repository once had. */
interface Lost {
  path: string;
  isFolder: boolean;
  /** The last deletions in it, all of one commit. None if no commit shows one. */
  deletions: FileChange[];
}

export async function resolveMissingPaths(
  repo: Repo,
  mentions: readonly PathMention[],
  writtenAt: WrittenAt,
): Promise<Map<PathMention, Resolution>> {
  const known = new Map<string, Lost>();
  const cases = mentions.map(mention => {
    const once = matchPath(repo, repo.history.paths, mention);
    const candidates = (once.length > MAX_NAMESAKES ? [] : once).map(path => {
      if (!known.has(path)) known.set(path, lostAt(repo, path));
      return known.get(path) as Lost;
    });
    const lost = meantAt(repo, candidates, writtenAt(mention));
    const path = lost ? lost.path + (lost.isFolder ? '/' : '') : ownLookingPath(repo, mention);
    return { mention, lost, path };
  });
  const [fates, elsewhere] = await Promise.all([
    followRenames(repo, new Set(cases.flatMap(({ lost }) => lost?.deletions.map(({ path }) => path) ?? []))),
    findElsewhere(repo, new Set(cases.flatMap(({ path }) => path ?? []))),
  ]);

  const resolutions = new Map<PathMention, Resolution>();
  for (const { mention, lost, path } of cases) {
    if (path === undefined) continue;
    const whereabouts = elsewhere.get(path);
    if (whereabouts?.kind === 'ignored' || whereabouts?.kind === 'submodule') continue;
    const isDeleted = lost?.deletions[0] && whereabouts?.kind !== 'head';
    resolutions.set(mention, isDeleted ? deleted(repo, mention, lost, fates) : unexplained(repo, path, whereabouts));
  }
  return resolutions;
}

function lostAt({ history }: Repo, path: string): Lost {
  const isFolder = !history.paths.hasFile(path);
  const all = (isFolder ? history.paths.below(path) : [path]).flatMap(
    file => history.changesOf(file).find(({ kind }) => kind === 'deleted') ?? [],
  );
  const [last] = all.toSorted((a, b) => b.commit.time - a.commit.time);
  const together = all.filter(({ commit }) => commit === last?.commit);
  const step = Math.ceil(together.length / FOLDER_SAMPLE);
  return { path, isFolder, deletions: together.filter((_, at) => at % step === 0) };
}

/** Of the paths that fit, the first to go after the line was written, or else the last to go before. */
function meantAt({ history }: Repo, candidates: Lost[], written: Written): Lost | undefined {
  const timeOf = ({ deletions }: Lost): number => deletions[0]?.commit.time ?? Infinity;
  const inOrder = candidates.toSorted((a, b) => timeOf(a) - timeOf(b) || 0);
  const later = inOrder.find(({ deletions: [first] }) => !first || history.isAfter(first.commit, written));
  return later ?? inOrder.at(-1);
}

/** A file that git has never had is worth a word only where its folder is the project's. */
function ownLookingPath(repo: Repo, mention: PathMention): string | undefined {
  if (mention.form === 'snippet' || !NESTED_FILE.test(mention.path) || PLACEHOLDER.test(mention.path)) return undefined;
  const isOwn = (path: string): boolean => repo.files.hasFolder(folderOf(path)) || /^(?:src|lib)\//.test(path);
  return readingsOf(repo, mention).whole.find(isOwn);
}

function deleted(repo: Repo, mention: PathMention, lost: Lost, fates: ReadonlyMap<string, Fate>): Resolution {
  const { path: from, isFolder, deletions } = lost;
  const [{ commit }] = deletions as [FileChange];
  const to = isFolder ? folderAfter(lost, fates) : fates.get(from)?.to;
  if (to !== undefined) {
    const story = `was renamed to ${to} in ${citeCommit(commit)}`;
    const rewrite = respell(repo, mention, from, to);
    return {
      state: 'moved',
      target: { file: absolutePath(repo, to), isFolder },
      cause: { kind: 'renamed', from, to, commit: commitRef(commit), story, rewrite },
    };
  }
  const { last } = fates.get(from) ?? {};
  const story =
    last && last.path !== from
      ? `was renamed in ${citeCommit(commit)}, and deleted as ${last.path} in ${citeCommit(last.commit)}`
      : `was deleted in ${citeCommit(commit)}`;
  return {
    state: 'gone',
    cause: { kind: 'removed', from, commit: commitRef(commit), deletedOn: last?.commit.date, story },
  };
}

/** The folder that most of the files are in now, each at the same place within it. */
function folderAfter({ path: folder, deletions }: Lost, fates: ReadonlyMap<string, Fate>): string | undefined {
  const homes = deletions.flatMap(({ path }) => {
    const [to, within] = [fates.get(path)?.to, path.slice(folder.length)];
    return to?.endsWith(within) ? to.slice(0, -within.length) : [];
  });
  return [...groupBy(homes, home => home)].find(([, votes]) => votes.length * 2 > deletions.length)?.[0];
}

function unexplained({ git, shallow }: Repo, from: string, whereabouts?: Whereabouts): Resolution {
  const doubtful = (state: Resolution['state'], story: string, doubt: string): Resolution => ({
    state,
    cause: { kind: state === 'gone' ? 'removed' : 'absent', from, story, doubt },
  });
  if (whereabouts?.kind === 'head')
    return doubtful('gone', 'is not in the working tree', 'Its deletion is not committed.');
  if (whereabouts && 'name' in whereabouts) {
    return doubtful('unknown', 'is not in this checkout', `The ${whereabouts.kind} ${whereabouts.name} has it.`);
  }
  if (!git) return doubtful('unknown', 'is not in the project', 'There is no history to tell whether it ever was.');
  const doubt = shallow ? 'The history at hand is too short to tell whether it ever was.' : 'No commit removed it.';
  return doubtful('unknown', 'is not in the project', doubt);
}
