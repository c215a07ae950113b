import path from 'node:path';
import { listFolder, readText } from '../base/files';
import { contentId } from '../base/hash';
import type { Project } from '../project/project';
import { cachedBytes, cacheFile, type CacheFile } from './cache';
import { listFiles, type Listing } from './files';
import { openGit, type Git } from './git';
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
  const git = openGit(project);
  const [listing, past] = await Promise.all([listFiles(project.checkout, git), openPast(project, git)]);
  return { project, ...listing, ...past };
}

export function absolutePath({ project }: Pick<Repo, 'project'>, file: string): string {
  return path.join(project.checkout, file);
}

/** The editor checks again on every save, mostly at the same HEAD. */
const lastRead = new Map<string, { key: string; history: History }>();

async function openPast(project: Project, git: Git | undefined): Promise<Omit<Repo, keyof Listing | 'project'>> {
  const head = (await git?.('rev-parse', ['--verify', '--quiet', 'HEAD']))?.stdout.trim();
  if (!git || !head || project.gitDir === undefined) {
    const historyCache = (): CacheFile => ({ read: () => undefined, write: () => undefined });
    return { history: new History(), shallow: false, historyCache, objectsKey: '' };
  }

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
  const chunks: Buffer[] = [];
  const onOutput = (chunk: Buffer): boolean => chunks.push(chunk) > 0;
  const { ok } = await git('log', [...LOG_FORMAT, `--max-count=${MAX_COMMITS}`, head, '--'], { onOutput });
  const log = Buffer.concat(chunks.splice(0));
  if (ok) cache.write(log);
  return log;
}
