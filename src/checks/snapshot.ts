import { dayOf } from '../base/dates';
import type { Memory, Note, Store } from '../memory/types';
import type { Project } from '../project/project';

/** All that rules and planners may know. Evidence is gathered here, in batches, before any of them runs. */
export interface Snapshot {
  project: Project;
  /** `YYYY-MM-DD`. */
  today: string;
  memory: Memory;
  /** Every note with its store, by `Note.file`. */
  notes: ReadonlyMap<string, { note: Note; store: Store }>;
}

export async function gatherSnapshot(project: Project, memory: Memory): Promise<Snapshot> {
  const notes = new Map(memory.stores.flatMap(store => store.notes.map(note => [note.file, { note, store }] as const)));
  return Promise.resolve({ project, today: dayOf(project.surroundings.now()), memory, notes });
}

/** The note that a finding, an entry or any other place lies in. */
export function noteAt({ notes }: Pick<Snapshot, 'notes'>, { file }: { file: string }): { note: Note; store: Store } {
  const found = notes.get(file);
  if (!found) throw new Error(`${file} is not a note of this snapshot`);
  return found;
}
