/** Files and folders that were renamed in the editor. Until a commit shows that, the editor's word is the evidence. */
import * as v from 'valibot';
import type { Project } from '../project/project';
import { readStored, type StoredFile } from '../project/stored';
import { isUnder, PathSet } from '../repo/path-set';
import type { Repo } from '../repo/repo';
import { updateStored } from '../state/lock';

/** Paths are relative to the checkout. */
const Rename = v.object({ checkout: v.string(), from: v.string(), to: v.string(), time: v.number() });
type Rename = v.InferOutput<typeof Rename>;

/** In the order in which they were made. Undoing a rename is one more rename. */
const RENAMES: StoredFile<Rename[]> = { name: 'renames.json', version: 1, schema: v.array(Rename), empty: () => [] };
const MOST_KEPT = 200;

export function recordRenames(project: Project, renames: readonly Pick<Rename, 'from' | 'to'>[]): void {
  const made = { checkout: project.checkout, time: project.surroundings.now().getTime() };
  const added = renames.map(({ from, to }) => ({ ...made, from, to }));
  updateStored(project, RENAMES, all => [...all, ...added].slice(-Math.max(MOST_KEPT, added.length)));
}

export interface EditorRenames {
  /** Every name that a file had before a rename. */
  formerPaths: PathSet;
  /** Where a file or folder of that name is today, and when it left. */
  follow: (path: string) => { to: string; time: number } | undefined;
}

const moved = (path: string, { from, to }: Rename): string =>
  isUnder(path, from) ? to + path.slice(from.length) : path;

export function editorRenames({ project, files }: Repo): EditorRenames {
  const renames = readStored(project, RENAMES).filter(({ checkout }) => checkout === project.checkout);
  const former: string[] = [];
  for (const { from, to } of renames.toReversed()) {
    const arrived = [...(files.hasFile(to) ? [to] : files.below(to)), ...former.filter(path => isUnder(path, to))];
    for (const path of new Set(arrived)) former.push(from + path.slice(to.length));
  }
  return {
    formerPaths: new PathSet([...new Set(former)]),
    // Several renames may seem to take a path away, as when its folder moves later. One of them leads to a file.
    follow: path =>
      renames
        .flatMap(({ from, time }, at) =>
          isUnder(path, from) ? { to: renames.slice(at).reduce(moved, path), time } : [],
        )
        .findLast(({ to }) => files.has(to)),
  };
}
