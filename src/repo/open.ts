import { remembering } from '../base/collections';
import { collectingGaps, type Gap } from '../base/gaps';
import { relativePosix } from '../base/paths';
import type { Project } from '../project/project';
import { cacheFile, type CacheFile } from './cache';
import { listFiles } from './files';
import { gitIfPossible, requestPast } from './past';
import type { Repo } from './repo';
import { readLeftOut } from './sparse';

export async function openRepo(project: Project): Promise<Repo> {
  return (await requestRepo(project)).repo;
}

/** In an object, so that it can be handed on before it is there. */
export interface RepoRequest {
  repo: Promise<Repo>;
}

/** Settles as soon as git is at work on the history, so that the caller can do its own work meanwhile. */
export function requestRepo(project: Project): Promise<RepoRequest> {
  const gaps: Gap[] = [];
  return collectingGaps(gaps, async () => {
    const git = gitIfPossible(project);
    const listing = listFiles(project.checkout, git);
    const treeCache: Repo['treeCache'] = (name, key) => cacheFile(project, name, key);
    const { past } = await requestPast(project, git);
    const repo = Promise.all([listing, past]).then(async ([present, before]) => {
      return { project, treeCache, gaps, ...present, ...before, leftOutContent: await readLeftOut(before, present) };
    });
    return { repo };
  });
}

/** Gives the repository as it was read, but for the files that have been saved since. */
export type KeptRepo = (project: Project, saved: readonly string[]) => RepoRequest;

/** Git's last answers, for checks that follow typing or a save. Asking again would take most of their time. */
export function keepRepo(repo: Repo): KeptRepo {
  const blobIds = new Map(repo.blobIds);
  // A file may have changed unnoticed, and an answer about it must not be stored under its old version.
  const cacheOf = remembering((name: string) => remembering((key: string) => inMemory(repo.treeCache(name, key))));
  const treeCache: Repo['treeCache'] = (name, key) => cacheOf(name)(key);
  return (project, saved) => {
    for (const file of saved) blobIds.delete(relativePosix(project.checkout, file));
    return { repo: Promise.resolve({ ...repo, project, blobIds: new Map(blobIds), treeCache }) };
  };
}

function inMemory(file: CacheFile): CacheFile {
  let written: string | undefined;
  return { read: () => written ?? file.read(), write: content => void (written = content) };
}
