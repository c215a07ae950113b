/** What the last overview of each folder saw. It serves answers between two keystrokes, and never a write. */
import type { Note } from '../memory/types';
import type { Project } from '../project/project';
import type { Snapshot } from '../snapshot/snapshot';

export const lastSnapshots = new Map<string, Snapshot>();
/** The ids of the proposals whose evidence it did not find. */
export const lastLapsed = new Map<string, Set<string>>();

export function lastCheckedNotes({ folder }: Project): Note[] | undefined {
  return lastSnapshots.get(folder)?.memory.stores.flatMap(({ notes }) => notes);
}
