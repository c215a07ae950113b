/** Reasons other than a deletion for which a path may be missing from the working tree. */
import path from 'node:path';
import { stat } from '../base/files';
import { noteGap } from '../base/gaps';
import { splitLines } from '../base/text';
import { checkoutsOf } from '../project/worktrees';
import { cachedAnswers } from './cache';
import { records, type Git } from './git';
import { isUnder } from './path-set';
import { idsAt } from './blobs';
import type { Repo } from './repo';

const MAX_BRANCHES = 30;

export type Whereabouts =
  | { kind: 'ignored' | 'submodule' }
  /** HEAD has it, so its deletion is not committed. */
  | { kind: 'head' }
  | { kind: 'branch' | 'worktree'; name: string };

/** A folder's path ends in `/`. Three git processes answer for all paths. */
export async function findElsewhere(repo: Repo, missing: Iterable<string>): Promise<Map<string, Whereabouts>> {
  const found = new Map<string, Whereabouts>();
  const paths = [...new Set(missing)].filter(each => {
    const owner = repositoryAround(repo, each);
    if (owner !== undefined) {
      found.set(each, { kind: 'submodule' });
      noteGap(`Paths in ${owner} are not checked, since it has a history of its own.`);
    }
    // Git would read a leading colon as a pathspec's magic.
    return owner === undefined && !/^:|[\n\0]/.test(each);
  });
  if (paths.length === 0) return found;

  const [ignored, onBranches] = await Promise.all([ignoredAmong(repo, paths), branchesWith(repo, paths)]);
  const worktrees = otherWorktrees(repo);
  for (const each of paths) {
    const branch = onBranches.get(each);
    const worktree = worktrees.find(dir => stat(path.join(dir, each)));
    if (branch === 'HEAD') found.set(each, { kind: 'head' });
    else if (ignored.has(each)) found.set(each, { kind: 'ignored' });
    else if (branch !== undefined) found.set(each, { kind: 'branch', name: branch });
    else if (worktree !== undefined) found.set(each, { kind: 'worktree', name: path.basename(worktree) });
  }
  return found;
}

/** The submodule, or other nested repository, that a path lies in. */
export function repositoryAround({ submodules, nested }: Repo, file: string): string | undefined {
  return [...submodules, ...nested].find(top => isUnder(file, top));
}

export async function ignoredAmong({ git, files }: Repo, paths: string[]): Promise<Set<string>> {
  // Git gives up on the whole list at a path that leads through a symlink.
  const isThroughFile = (each: string): boolean =>
    [...each.matchAll(/\//g)].some(({ index }) => files.hasFile(each.slice(0, index)));
  return checkIgnore(
    git,
    paths.filter(each => !isThroughFile(each)),
    '--no-index',
  );
}

/** Without `--no-index`, a tracked file is never ignored. */
export async function checkIgnore(git: Git | undefined, paths: string[], ...flags: string[]): Promise<Set<string>> {
  const input = paths.map(each => `${each}\0`).join('');
  const result = await git?.('check-ignore', ['-z', '--stdin', ...flags], { input });
  return new Set(result ? records(result) : []);
}

/** For each path, HEAD or else the latest unmerged branch that has it. */
async function branchesWith(repo: Repo, paths: string[]): Promise<Map<string, string>> {
  const { git, head, historyCache } = repo;
  if (!git || head === undefined) return new Map();
  const listing = ['--no-merged=HEAD', '--sort=-committerdate', `--count=${MAX_BRANCHES + 1}`];
  const format = '--format=%(objectname) %(refname:short)';
  const { stdout } = await git('for-each-ref', [...listing, format, 'refs/heads', 'refs/remotes']);
  const branches = splitLines(stdout);
  if (branches.length > MAX_BRANCHES)
    noteGap(`Only the latest ${MAX_BRANCHES} unmerged branches are searched for missing paths.`);
  const asked = [`${head} HEAD`, ...branches.slice(0, MAX_BRANCHES)].flatMap(line => {
    const [id = '', branch = ''] = line.split(' ');
    return paths.map(file => ({ file, branch, question: `${id}:${file}` }));
  });
  const questions = asked.map(({ question }) => question);
  const present = await cachedAnswers(historyCache('on-branches'), questions, open => idsAt(repo, open));
  return new Map(
    asked.flatMap(({ file, branch, question }) => (present.get(question) ? [[file, branch] as const] : [])).reverse(),
  );
}

function otherWorktrees({ project }: Repo): string[] {
  return checkoutsOf(project).filter(dir => dir !== project.checkout);
}
