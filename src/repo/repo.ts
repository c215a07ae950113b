import path from 'node:path';
import { remembering, rememberingEach } from '../base/collections';
import type { Gap } from '../base/gaps';
import { relativePosix } from '../base/paths';
import type { Project } from '../project/project';
import type { CacheFile } from './cache';
import type { Listing } from './files';
import type { Git } from './git';
import type { Commit, History } from './history';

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
  /** In a partial clone, the ids of the objects that are there. */
  fetched?: () => Promise<ReadonlySet<string>>;
  /** Those of `leftOut` that could be read. */
  leftOutContent: ReadonlyMap<string, Buffer>;
  /** What could not be seen while it was opened. */
  gaps: readonly Gap[];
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

/** Thousands of anchors lead to the same few files. */
const joinedTo = rememberingEach(({ checkout }: Project) => remembering((file: string) => path.join(checkout, file)));

export function absolutePath({ project }: Pick<Repo, 'project'>, file: string): string {
  return joinedTo(project)(file);
}
