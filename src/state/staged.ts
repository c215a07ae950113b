/**
 * State that changes together with memory. A write first stores its intent, then the next version of each state file.
 * Renaming the intent into the journal commits it, in one step that needs no free space.
 */
import fs from 'node:fs';
import path from 'node:path';
import { isFile, listFolder } from '../base/files';
import type { Project } from '../project/project';
import { writeStored, type StoredFile } from '../project/stored';

export const INTENT_FILE = 'intent.json';
const NEXT = '.next';

export function stage<T>(project: Project, stored: StoredFile<T>, data: T): void {
  writeStored(project, { ...stored, name: stored.name + NEXT }, data);
}

/** Whether a write was begun and not committed. */
export function hasIntent({ stateDir }: Project): boolean {
  return isFile(path.join(stateDir, INTENT_FILE));
}

export function stagedFiles({ stateDir }: Project): string[] {
  return listFolder(stateDir)
    .filter(({ name }) => name.endsWith(NEXT))
    .map(({ name }) => path.join(stateDir, name));
}

/** Does `work`, and then commits the intent under a name in the journal. */
export function commitAfter(project: Project, journalName: string, work: () => void): void {
  const target = path.join(project.stateDir, journalName);
  fs.mkdirSync(path.dirname(target), { recursive: true, mode: 0o700 });
  work();
  fs.renameSync(path.join(project.stateDir, INTENT_FILE), target);
}

/** Puts the state files of a committed write in place. */
export function settleStaged(project: Project): void {
  if (hasIntent(project)) return;
  for (const file of stagedFiles(project)) fs.renameSync(file, file.slice(0, -NEXT.length));
}

export function discardStaged(project: Project, { keepIntent = false } = {}): void {
  for (const file of stagedFiles(project)) fs.rmSync(file, { force: true });
  if (!keepIntent) fs.rmSync(path.join(project.stateDir, INTENT_FILE), { force: true });
}
