import path from 'node:path';
import { groupBy } from '../base/collections';
import { plural } from '../base/text';
import { possibleChanges, type Draft } from '../edits/draft';
import { noteTitle, textField } from '../memory/metadata';
import { reachableNotes } from '../memory/pointers';
import { INDEX_FILE, type Note, type Store } from '../memory/types';
import { addToIndex, asOwnSection, hasRoom, sectionFor } from '../repairs/add-to-index';
import { indexLine } from '../repairs/new-notes';
import { noteAt, type Snapshot } from '../snapshot/snapshot';
import { brokenLink } from './broken-link';
import { atSpan, findingsOf, tidyDraft, type Flagged, type PlanSoFar, type Rule } from './rule';

const RECENT_COMMITS = 20;

const FEW = 3;
const MANY = 10;

interface Unindexed {
  note: Note;
  store: Store;
}

export const unindexedNote: Rule<Unindexed> = {
  id: 'unindexed-note',
  severity: 'info',
  summary: 'No line of the index leads to a note, so the agent does not know of it.',
  aboutWholeFile: true,
  recheckedAtAccept: true,
  check: ({ links }) =>
    [...links.pointers].flatMap(([store, pointers]) => {
      if (!needsIndex(store)) return [];
      const reached = reachableNotes(store, pointers);
      return store.notes
        .filter(note => !reached.has(note) && note.entries.length > 0)
        .map(note => ({
          ...atSpan(note, { line: 1, column: 1, text: path.basename(note.file) }),
          message: `Nothing in ${INDEX_FILE} leads to this note, so the agent is unlikely ever to read it.`,
          subject: { note, store },
        }));
    }),
  repair: listNotes,
};

/** An added folder need have no index, and an index that cannot be read proves nothing. */
function needsIndex({ index, addedByUser, notes }: Store): boolean {
  return index !== undefined || (!addedByUser && !notes.some(note => note.role === 'index'));
}

function listNotes(snapshot: Snapshot, flagged: Flagged<Unindexed>[], { earlier, findings }: PlanSoFar): Draft[] {
  // A note that is about to be archived, or that a mended link will reach, needs no line.
  const settled = new Set([
    ...earlier.flatMap(possibleChanges).flatMap(change => (change.op === 'remove' ? change.file : [])),
    // A note whose broken front matter cuts its title or summary short is listed only once that is mended.
    ...earlier
      .flatMap(({ kind, changes }) => (kind === 'mend-front-matter' ? changes : []))
      .flatMap(change => (noteAt(snapshot, change).note.frontMatter?.fault?.kind === 'cut' ? change.file : [])),
    ...findings.flatMap(({ rule, related }) => (rule === brokenLink.id ? related.map(({ file }) => file) : [])),
  ]);
  const unindexed = flagged.filter(({ note }) => !settled.has(note.file));

  return [...groupBy(unindexed, each => `${isPutAside(each)} ${each.store.id}`).values()].map((group): Draft => {
    const [{ store }] = group;
    const indexFile = store.index?.note.file ?? path.join(store.dir, INDEX_FILE);
    const lineFor = ({ note }: { note: Note }): string =>
      indexLine(indexFile, note.file, noteTitle(note), summaryOf(note));
    const byPlace = groupBy(
      group,
      ({ note }) => sectionFor(store.index, textField(note, 'type')) ?? sectionFor(store.index, 'note'),
    );
    const what = group.length === 1 ? path.basename(group[0].note.file) : plural(group.length, 'note');
    return tidyDraft(findingsOf(group), {
      kind: 'list-notes',
      title: `List ${what} in the index of ${store.label}`,
      why: 'The agent finds a note through its line in the index. Without one, the note is as good as lost.',
      evidence: group.map(({ note }) => ({ quote: summaryOf(note) ?? noteTitle(note), file: note.file, line: 1 })),
      harm: 'lost',
      onRequest: isPutAside(group[0]) || !isWorthListing(store, group.map(lineFor)),
      bulk: group.every(({ note }) => isRecent(snapshot, note)),
      changes: [...byPlace].map(([section, notes]) => {
        const lines = notes.map(lineFor);
        const ownSection = section ? undefined : asOwnSection(store.index, 'Notes', lines);
        return ownSection ?? addToIndex(store.dir, store.index, lines, section);
      }),
    });
  });
}

/** A note in a folder of its own may be out of the index on purpose. */
function isPutAside({ note, store }: Unindexed): boolean {
  return path.dirname(note.file) !== store.dir;
}

function isWorthListing({ index, indexAtStart, loadedBy, notes }: Store, lines: string[]): boolean {
  // A new index is of use only where an agent loads it.
  if (!index) return indexAtStart === true && loadedBy !== 'nobody';
  const pushesOthersOut = lines.length > FEW && !hasRoom(index, lines);
  const areLeftOutOnPurpose = lines.length > MANY && lines.length * 2 > notes.length;
  return !pushesOthersOut && !areLeftOutOnPurpose;
}

/** A note that the project has long since passed by may be spent, and is read before the agent is sent to it. */
function isRecent({ repo: { history }, writtenAt }: Snapshot, { file, entries }: Note): boolean {
  const earlier = history.commits[RECENT_COMMITS];
  return !earlier || earlier.time < writtenAt({ file, line: entries[0]?.line ?? 1 }).time;
}

/** Only the note's own summary: a line copied from its body would be a duplicate. */
function summaryOf(note: Note): string | undefined {
  return textField(note, 'description');
}
