import path from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { listFolder, readText } from '../base/files';
import { contentId } from '../base/hash';
import type { Project } from '../project/project';
import { cachedBytes, cacheFile, type CacheFile } from './cache';
import { listFiles, type Listing } from './files';
import { openGit, type Git } from './git';
import { spooled } from './spool';
import { History, LOG_FORMAT } from './history';

const MAX_COMMITS = 30_000;

/** The project as evidence. Its paths are relative to `project.checkout`, with `/`. */
export interface Repo extends Listing {
  project: Project;
  history: History;
  /** The oldest commit at hand is not the project's first: a shallow clone, or a very long history. */
  shallow: boolean;
  /** Absent outside git, before the first commit, and in a workspace that is not trusted. */
  git?: Git;
  /** A cache file for answers that depend on the history alone. Any new HEAD empties it. */
  historyCache: (name: string) => CacheFile;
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
  const head = (await git?.('rev-parse', ['--verify', '--quiet', 'HEAD']))?.stdout.trim();
  const past = openPast(project, git, head);
  return {
    repo: Promise.all([listing, past]).then(parts => ({ project, ...parts[0], ...parts[1] })),
    async meanwhile() {
      const present = await listing;
      const isReady = await Promise.race([past.then(() => true), setImmediate(false)]);
      return isReady ? undefined : { project, ...present, ...noPast() };
    },
  };
}

export function absolutePath({ project }: Pick<Repo, 'project'>, file: string): string {
  return path.join(project.checkout, file);
}

type Past = Omit<Repo, keyof Listing | 'project'>;

function noPast(): Past {
  const historyCache = (): CacheFile => ({ read: () => undefined, write: () => undefined });
  return { history: new History(), shallow: false, historyCache, objectsKey: '' };
}

/** The editor checks again on every save, mostly at the same HEAD. */
const lastRead = new Map<string, { key: string; history: History }>();

async function openPast(project: Project, git: Git | undefined, head: string | undefined): Promise<Past> {
  if (!git || !head || project.gitDir === undefined) return noPast();

  // A fetch can deepen the history, or bring in missing blobs, and leave HEAD where it is.
  const boundary = readText(path.join(project.gitDir, 'shallow'));
  const packs = listFolder(path.join(project.gitDir, 'objects', 'pack')).map(pack => pack.name);
  const objectsKey = contentId(boundary, packs);
  const key = contentId(head, objectsKey);
  const historyCache = (name: string): CacheFile => cacheFile(project, name, key);

  const last = lastRead.get(project.checkout);
  const history =
    last?.key === key ? last.history : new History(await readLog(git, head, cachedBytes(project, 'log', key)));
  lastRead.set(project.checkout, { key, history });
  const shallow = boundary !== undefined || history.commits.length >= MAX_COMMITS;
  return { git, history, shallow, historyCache, objectsKey };
}

async function readLog(git: Git, head: string, cache: CacheFile<Buffer>): Promise<Buffer> {
  const kept = cache.read();
  if (kept !== undefined) return kept;
  const args = [...LOG_FORMAT, `--max-count=${MAX_COMMITS}`, head, '--'];
  const { ok, output: log } = await spooled(git, 'log', args);
  if (ok) cache.write(log);
  return log;
}
