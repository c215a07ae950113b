/** No rule can tell whether a bug is fixed. Where the code behind open items has changed, the dream asks. */
import path from 'node:path';
import { groupBy, uniqueBy } from '../../base/collections';
import { excerpt, plural } from '../../base/text';
import type { Snapshot } from '../../checks/snapshot';
import type { Change, Choice, Draft } from '../../edits/draft';
import { holds } from '../../memory/places';
import { archiveLines, archiveNote, quoteLine } from './changes';
import { changedOpenItems, type OpenItem } from './open-items';
import type { Planner } from './planner';

/** A longer list of choices is no quicker than editing the note. */
const MOST_SINGLE_CHOICES = 8;

export const planStillOpen: Planner = snapshot =>
  [...groupBy(changedOpenItems(snapshot), ({ note, section }) => section ?? note).values()].map(items =>
    askAbout(snapshot, items),
  );

function askAbout(snapshot: Snapshot, items: [OpenItem, ...OpenItem[]]): Draft {
  const [{ note, section }] = items;
  const where = section ? `"${excerpt(section.title, 50)}"` : path.basename(note.file);
  const files = uniqueBy(items, ({ change }) => change.path).map(({ change }) => change.path);
  const isOne = items.length === 1;
  const singles = (isOne ? [] : items.slice(0, MOST_SINGLE_CHOICES)).map((item, index): Choice => ({
    id: `done-${index + 1}`,
    label: `Only this is done: ${excerpt(item.title, 60)}`,
    changes: archive(snapshot, [item]),
  }));
  return {
    phase: 'tidy',
    kind: 'still-open',
    title: `Still open? ${isOne ? excerpt(items[0].title, 70) : `${plural(items.length, 'item')} in ${where}`}`,
    why: `The code has changed since ${isOne ? 'this was' : 'these were'} noted: ${excerpt(files.join(', '), 160)}.`,
    evidence: items.flatMap(({ line, change }) => [
      quoteLine(note, line),
      { quote: `${change.path}: ${change.commit.subject}`, commit: change.commit.id },
    ]),
    harm: 'clutter',
    bulk: false,
    changes: [],
    choices: [
      { id: 'open', label: 'Still open', changes: [] },
      { id: 'done', label: isOne ? 'Done: archive it' : 'All done: archive them', changes: archive(snapshot, items) },
      ...singles,
    ],
    findings: [],
  };
}

function archive(snapshot: Snapshot, items: [OpenItem, ...OpenItem[]]): Change[] {
  const [{ note, section }] = items;
  const retire = { reason: 'It is done.' };
  const takesAll = (line: number, endLine: number): boolean =>
    note.entries
      .filter(entry => holds({ line, endLine }, entry))
      .every(entry => items.some(item => holds(item, entry)));
  if (note.role === 'topic' && takesAll(1, note.lines.length)) return archiveNote(snapshot, note, retire);
  // A heading goes with the last of its items.
  const places = section && takesAll(section.line, section.endLine) ? [section] : items;
  return places.map(place => archiveLines(note, place, retire));
}
