import path from 'node:path';
import { groupBy } from '../../base/collections';
import { plural } from '../../base/text';
import { noteAt } from '../../checks/snapshot';
import { possibleChanges, type Draft } from '../../edits/draft';
import { noteTitle, textField } from '../../memory/metadata';
import { INDEX_FILE, type Note } from '../../memory/types';
import { addToIndex, sectionFor } from './add-to-index';
import { indexLine } from './new-notes';
import type { Planner } from './planner';

export const planUnindexed: Planner = (snapshot, findings, earlier) => {
  // A note that is about to be archived, or that a mended link will reach, needs no line.
  const settled = new Set([
    ...earlier.flatMap(possibleChanges).flatMap(change => (change.op === 'remove' ? change.file : [])),
    ...findings.flatMap(({ rule, related }) => (rule === 'broken-link' ? related.map(({ file }) => file) : [])),
  ]);
  const unindexed = findings
    .filter(({ rule, file }) => rule === 'unindexed-note' && !settled.has(file))
    .map(finding => ({ finding, ...noteAt(snapshot, finding) }));

  return [...groupBy(unindexed, ({ store }) => store)].map(([store, group]): Draft => {
    const indexFile = store.index?.note.file ?? path.join(store.dir, INDEX_FILE);
    const lineFor = ({ note }: { note: Note }): string =>
      indexLine(indexFile, note.file, noteTitle(note), hookOf(note));
    const byPlace = groupBy(group, ({ note }) => sectionFor(store.index, textField(note, 'type')));
    const what = group.length === 1 ? path.basename(group[0].note.file) : plural(group.length, 'note');
    return {
      phase: 'tidy',
      kind: 'list-notes',
      title: `List ${what} in the index of ${store.label}`,
      why: 'The agent finds a note through its line in the index. Without one, the note is as good as lost.',
      evidence: group.map(({ note }) => ({ quote: hookOf(note) ?? noteTitle(note), file: note.file, line: 1 })),
      harm: 'lost',
      bulk: true,
      changes: [...byPlace].map(([section, notes]) => addToIndex(store.dir, store.index, notes.map(lineFor), section)),
      findings: group.map(({ finding }) => finding.key),
    };
  });
};

/** Only the note's own summary: a line copied from its body would be a duplicate. */
function hookOf(note: Note): string | undefined {
  return textField(note, 'description');
}
