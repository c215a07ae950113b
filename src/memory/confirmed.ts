/** Folders outside `.claude` that the repository chose as a store, and that the user has agreed to. */
import * as v from 'valibot';
import { NightjarError } from '../base/errors';
import { realPath } from '../base/files';
import type { Project } from '../project/project';
import { readStored, writeStored, type StoredFile } from '../project/stored';

export const CONFIRMED: StoredFile<string[]> = {
  name: 'confirmed-stores.json',
  version: 1,
  schema: v.array(v.string()),
  empty: () => [],
};

/** By real path, so that a symlink that is later turned elsewhere needs confirming again. */
export function isConfirmed(project: Project, dir: string): boolean {
  return readStored(project, CONFIRMED).includes(realPath(dir) ?? dir);
}

export function confirmStore(project: Project, dir: string): void {
  const real = realPath(dir);
  if (real === undefined) throw new NightjarError(`${dir} does not exist.`);
  writeStored(project, CONFIRMED, [...new Set([...readStored(project, CONFIRMED), real])]);
}
