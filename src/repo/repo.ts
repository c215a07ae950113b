import path from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { listFolder, readText } from '../base/files';
import { contentId } from '../base/hash';
import { relativePosix } from '../base/paths';
import type { Project } from '../project/project';
import { cachedBytes, cacheFile, type CacheFile } from './cache';
import { listFiles, type Listing } from './files';
import { askingOnce, openGit, type Git } from './git';
import { History, type Commit } from './history';
import { headOf, horizonOf, readLog } from './log';

/** The project as evidence. Its paths are relative to `project.checkout`, with `/`. */
export interface Repo extends Listing {
  project: Project;
  history: History;
  /** The oldest commit at hand is not the project's first: a shallow clone, or a very long or damaged history. */
  shallow: boolean;
  /** Absent outside git, before the first commit, and in a workspace that is not trusted. */
  git?: Git;
  /** The id of HEAD, where there is `git`. */
  head?: string;
  /** A cache file for answers that depend on the history alone. Any new HEAD empties it. */
  historyCache: (name: string) => CacheFile;
  /** One for answers about files of the working tree, whose questions name their versions. */
  treeCache: (name: string, key: string) => CacheFile;
  /** Changes when a fetch may have brought in commits or blobs that were missing. */
  objectsKey: string;
}

export async function openRepo(project: Project): Promise<Repo> {
  return (await requestRepo(project)).repo;
}

export interface RepoRequest {
  repo: Promise<Repo>;
  /** The project without its past, if git is still reading that once the files are listed. */
  meanwhile: () => Promise<Repo | undefined>;
}

/** Settles as soon as git is at work on the history, so that the caller can do its own work meanwhile. */
export async function requestRepo(project: Project): Promise<RepoRequest> {
  const git = openGit(project);
  const listing = listFiles(project.checkout, git);
  const treeCache: Repo['treeCache'] = (name, key) => cacheFile(project, name, key);
  const { past } = await requestPast(project, git);
  return {
    repo: Promise.all([listing, past]).then(parts => ({ project, treeCache, ...parts[0], ...parts[1] })),
    async meanwhile() {
      const present = await listing;
      const isReady = await Promise.race([past.then(() => true), setImmediate(false)]);
      return isReady ? undefined : { project, treeCache, ...present, ...noPast() };
    },
  };
}

/** What came before the commit is not at hand, so it seems to add every file. */
export function isCutOff({ shallow, history }: Pick<Repo, 'shallow' | 'history'>, { parents }: Commit): boolean {
  return shallow && !parents.some(id => history.commit(id));
}

/** Whether the file belongs to the checkout's commits, and so changes with the branch. */
export function isTracked({ project, history, blobIds }: Repo, file: string): boolean {
  const inRepo = relativePosix(project.checkout, file);
  return blobIds.has(inRepo) || history.changesOf(inRepo)[0]?.after !== undefined;
}

export function absolutePath({ project }: Pick<Repo, 'project'>, file: string): string {
  return path.join(project.checkout, file);
}

type Past = Omit<Repo, keyof Listing | 'project' | 'treeCache'>;

function noPast(): Past {
  const historyCache = (): CacheFile => ({ read: () => undefined, write: () => undefined });
  return { history: new History(), shallow: false, historyCache, objectsKey: '' };
}

/** The editor checks again on every save, mostly at the same HEAD. */
const lastRead = new Map<string, { key: string; history: History }>();

async function requestPast(project: Project, git: Git | undefined): Promise<{ past: Promise<Past> }> {
  const head = git && (await headOf(git));
  if (!git || !head || project.gitDir === undefined) return { past: Promise.resolve(noPast()) };

  // A fetch can deepen the history, or bring in missing blobs, and leave HEAD where it is.
  const boundary = readText(path.join(project.gitDir, 'shallow'));
  const packs = listFolder(path.join(project.gitDir, 'objects', 'pack')).map(pack => pack.name);
  const objectsKey = contentId(boundary, packs);
  const key = contentId(head.id, objectsKey);
  const pastOf = (history: History, isWhole = true): Past => {
    if (isWhole) lastRead.set(project.checkout, { key, history });
    const shallow = !isWhole || boundary !== undefined || history.commits.at(-1)?.parents[0] !== undefined;
    return {
      git: askingOnce(git),
      head: head.id,
      history,
      shallow,
      historyCache: name => cacheFile(project, name, key),
      objectsKey,
    };
  };

  const last = lastRead.get(project.checkout);
  if (last?.key === key) return { past: Promise.resolve(pastOf(last.history)) };
  const cache = cachedBytes(project, 'log', key);
  const kept = cache.read();
  if (kept) return { past: Promise.resolve(pastOf(new History(kept))) };
  const past = readLog(git, head, await horizonOf(git, head)).then(({ ok, output }) => {
    if (ok) cache.write(output);
    return pastOf(new History(output), ok);
  });
  return { past };
}
