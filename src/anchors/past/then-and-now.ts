/** Compares a file as it was when a line of memory was written with the file today. */
import { compareText, groupBy, remembering, rememberingLast } from '../../base/collections';
import { DAY_MS } from '../../base/dates';
import { decode } from '../../base/files';
import { noteGap } from '../../base/gaps';
import { relativePosix } from '../../base/paths';
import { MAX_SOURCE_BYTES, streamBlobs } from '../../repo/blobs';
import { cachedAnswers } from '../../repo/cache';
import type { FileChange } from '../../repo/history';
import { isCutOff, type Repo } from '../../repo/repo';
import type { WorkingTree } from '../../repo/working-tree';
import type { Written } from '../written';

/** For each kind of question in a check. */
export const MAX_COMPARED_BYTES = 8 * 1024 * 1024;

export interface VersionQuery {
  /** The change that made the version of that time. */
  then: FileChange;
  /** What is asked about it: a symbol or a line. */
  subject: string;
}

/** Nothing if git has no such version, the line is older than the history at hand, or the file is still the same. */
export function versionThen(repo: Repo, file: string, written: Written): FileChange | undefined {
  const { project, history, blobIds } = repo;
  const origin = history.commit(written.commit ?? '');
  if (origin && isCutOff(repo, origin)) return undefined;
  const path = relativePosix(project.checkout, file);
  // A note outside git mostly describes work that is committed some hours later.
  const moment = written.commit === undefined ? { time: written.time + DAY_MS } : written;
  const then = history.changesOf(path).find(change => !history.isAfter(change.commit, moment));
  return then?.after === undefined || then.after === blobIds.get(path) ? undefined : then;
}

/** `compare` must be pure, since its answers are kept by the content of the two versions. */
export function revisit<Item extends VersionQuery, Answer>(
  tree: WorkingTree,
  cacheName: string,
  items: readonly Item[],
  compare: (before: string, now: string, item: VersionQuery) => Answer | undefined,
): Promise<Map<Item, Answer>> {
  const { repo } = tree;
  const compareAll = async (open: Item[]): Promise<Map<Item, Answer | undefined>> => {
    // File by file, so that today's text is read once, and only one old version is held at a time.
    open.sort((a, b) => compareText(a.then.path, b.then.path));
    const byBlob = groupBy(open, ({ then }) => then.after ?? '');
    const textOf = rememberingLast((path: string) => tree.text(path));
    const answers = new Map<Item, Answer | undefined>();
    await streamBlobs(repo, [...byBlob.keys()], (id, content) => {
      const before = decode(content);
      for (const item of byBlob.get(id) ?? []) {
        const now = textOf(item.then.path);
        if (before && now) answers.set(item, compare(before, now, item));
      }
    });
    return answers;
  };
  const questionOf = ({ then, subject }: Item): string =>
    `${then.after ?? ''} ${tree.version(then.path)} ${subject} ${then.path}`;
  return cachedAnswers(repo.treeCache(cacheName, repo.objectsKey), withinBound(tree, items), compareAll, questionOf);
}

/** The largest files are left out first. They are mostly generated, and have the most versions. */
function withinBound<Item extends VersionQuery>(tree: WorkingTree, items: readonly Item[]): Item[] {
  const sizeOf = remembering((path: string) => tree.size(path));
  let bytesLeft = MAX_COMPARED_BYTES;
  return [...groupBy(items, ({ then }) => then)]
    .sort(([a], [b]) => sizeOf(a.path) - sizeOf(b.path))
    .flatMap(([{ path }, own]) => {
      if (sizeOf(path) <= MAX_SOURCE_BYTES && (bytesLeft -= sizeOf(path)) >= 0) return own;
      noteGap(path, 'large');
      return [];
    });
}
