/** Whose a file is, after symlinks: this checkout's, the user's, or another project's. */
import * as v from 'valibot';
import path from 'node:path';
import { realPath, realTarget, stat } from '../base/files';
import { ancestors, isInside, pathKey } from '../base/paths';
import { someOf } from '../base/text';
import { displayPath, type Project } from '../project/project';
import { readStored, type StoredFile } from '../project/stored';
import type { Note } from '../memory/types';
import type { LocatedStore } from './agent';

/** Folders and files elsewhere that the repository leads to, and that the user has confirmed as its memory. */
export const CONFIRMED: StoredFile<string[]> = {
  name: 'confirmed-stores.json',
  version: 1,
  schema: v.array(v.string()),
  empty: () => [],
};

/** By real path, so that a symlink that is later turned elsewhere needs confirming again. */
export function isConfirmed(project: Project, place: string): boolean {
  return readStored(project, CONFIRMED).includes(realPath(place) ?? place);
}

const isCheckout = (dir: string): boolean => stat(path.join(dir, '.git')) !== undefined;

/** Below `top`, and in no worktree, submodule or clone that is nested there. `.claude` may be versioned on its own. */
export function isInTree(top: string, file: string): boolean {
  const between = ancestors(path.dirname(file)).filter(dir => dir.length > top.length);
  return isInside(top, file) && !between.some(dir => path.basename(dir) !== '.claude' && isCheckout(dir));
}

/** A repository of the whole home holds the user's own files, and does not count. */
export function isInSomeCheckout({ surroundings }: Project, file: string): boolean {
  return ancestors(file).some(dir => !isInside(dir, surroundings.home) && isCheckout(dir));
}

/** Whether the repository controls this store's files or place. Its symlinks and settings may then lead anywhere. */
function isChosenByRepository(
  { checkout }: Project,
  { scope, addedByUser, dir, needsConfirming }: LocatedStore,
): boolean {
  return scope === 'project' && (needsConfirming === true || (!addedByUser && isInside(checkout, dir)));
}

/** A file that serves all the user's projects stays in their store, even if the repository leads to it too. */
export function usersFileTest(
  project: Project,
  stores: readonly LocatedStore[],
): (store: LocatedStore, realFile: string) => boolean {
  const agentDir = realTarget(project.agentDir);
  const files = new Set(
    stores
      .flatMap(({ scope, notes }) => (scope === 'user' ? notes.map(({ file }) => realTarget(file)) : []))
      .filter(file => isInside(agentDir, file) || !isInside(project.checkout, file)),
  );
  return (store, realFile) => files.has(realFile) && isChosenByRepository(project, store);
}

export function ownershipOf(
  project: Project,
  store: LocatedStore,
  realFile: string,
): Pick<Note, 'foreign' | 'belongsElsewhere'> {
  const { checkout } = project;
  if (!isChosenByRepository(project, store) || isInTree(checkout, realFile)) return {};
  const isInStore = isInTree(realTarget(store.dir), realFile);
  if (isInStore ? !store.unconfirmed : isConfirmed(project, realFile)) return {};
  // A folder that is named as this project's memory is taken for that, unless its place shows another owner.
  const belongsElsewhere =
    !isInStore ||
    realFile.split(path.sep).includes('.claude') ||
    isInside(realTarget(project.agentDir), realFile) ||
    isInSomeCheckout(project, realFile);
  return { ...(!isInside(checkout, realFile) && { foreign: true }), ...(belongsElsewhere && { belongsElsewhere }) };
}

export function ownershipRemarks(project: Project, { unconfirmed }: LocatedStore, notes: readonly Note[]): string[] {
  const names = notes.flatMap(note =>
    note.belongsElsewhere && !note.unreadable ? displayPath(project, note.file) : [],
  );
  if (unconfirmed) {
    const state = names.length > 0 ? "read-only, and not held against this project's code," : 'read-only';
    return [`The repository chose this folder, so it is ${state} until you confirm it.`];
  }
  if (names.length === 0) return [];
  return [
    `Not this checkout's, so read-only and not held against its code: ${someOf(names)}. If one is this project's alone, run \`nightjar confirm FILE\`.`,
  ];
}

/** Whether a folder that the repository named is, after symlinks, anywhere but in one of its own folders called `name`. */
export function leavesAgentFolder({ checkout }: Project, dir: string, name: string): boolean {
  const real = realTarget(dir);
  return !isInTree(checkout, real) || !path.relative(checkout, real).split(path.sep).includes(name);
}

/** Whether a session that started in `cwd` is this project's. A nested repository, or any subfolder outside git, is another. */
export function isInProject({ gitDir, surroundings }: Project, checkouts: string[], cwd: string): boolean {
  const keys = checkouts.map(dir => pathKey(dir, surroundings));
  const isOurs = (dir: string): boolean => keys.includes(pathKey(dir, surroundings));
  const start = realPath(cwd) ?? cwd;
  if (gitDir === undefined) return isOurs(start);
  const top = ancestors(start).find(dir => isOurs(dir) || stat(path.join(dir, '.git')));
  return top !== undefined && isOurs(top);
}
