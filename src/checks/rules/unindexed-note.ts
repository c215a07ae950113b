import path from 'node:path';
import { reachableNotes } from '../../memory/pointers';
import { INDEX_FILE, type Store } from '../../memory/types';
import type { Rule } from '../rule';

export const unindexedNote: Rule = {
  id: 'unindexed-note',
  severity: 'info',
  summary: 'No line of the index leads to a note, so the agent does not know of it.',
  aboutWholeFile: true,
  check: ({ links }) =>
    [...links.pointers].flatMap(([store, pointers]) => {
      if (!needsIndex(store)) return [];
      const reached = reachableNotes(store, pointers);
      return store.notes
        .filter(note => !reached.has(note) && note.entries.length > 0)
        .map(({ file }) => ({
          file,
          line: 1,
          endLine: 1,
          column: 1,
          text: path.basename(file),
          message: `Nothing in ${INDEX_FILE} leads to this note, so the agent is unlikely ever to read it.`,
        }));
    }),
};

/** An added folder need have no index, and an index that cannot be read proves nothing. */
function needsIndex({ index, kind, notes }: Store): boolean {
  return index !== undefined || (kind !== 'folder' && !notes.some(note => note.role === 'index'));
}
