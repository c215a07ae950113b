/** Taking out whole entries, so that what is around them is left whole. */
import { groupBy } from '../base/collections';
import type { Change, Retirement } from '../edits/draft';
import { isLeadIn } from '../memory/kinds';
import { entryAt, isPinned } from '../memory/metadata';
import { holds, joinRanges, onlyBlankBetween } from '../memory/places';
import { framesOthers, ridersOf, settingOf, siblingsOf } from '../memory/setting';
import type { Entry, Lines, Note } from '../memory/types';
import { noteAt, type Snapshot } from '../snapshot/snapshot';
import { splitOpening } from '../text/list-markers';
import { sentencesIn } from '../text/sentences';
import { archiveLines, archiveNote, replaceLine } from './changes';
import { noteBehind } from './parts';

export function mayArchive(snapshot: Snapshot, entry: Entry): boolean {
  const { note } = noteAt(snapshot, entry);
  return note.writable && !snapshot.isIgnored(note.file) && !isPinned(note, entry);
}

/** Whether it can go without leaving other lines, or a note that it leads to, adrift. */
export function canLeave(snapshot: Snapshot, entry: Entry): boolean {
  const { note } = noteAt(snapshot, entry);
  return mayArchive(snapshot, entry) && !framesOthers(note, entry) && !noteBehind(snapshot, entry);
}

/**
 * Takes entries out to the archive with all that is nested in them or rides on them, and numbers later steps anew. A
 * heading, a short lead-in or a table's head with nothing left under it goes too, and an empty note with its index line.
 */
export function takeOut(
  snapshot: Snapshot,
  entries: readonly Entry[],
  retire: Retirement,
  riders: (note: Note, entry: Entry) => Entry[] = ridersOf,
): Change[] {
  return [...groupBy(entries, ({ file }) => file).values()].flatMap(named => {
    const { note } = noteAt(snapshot, named[0]);
    const leaving = named.flatMap(entry => [entry, ...riders(note, entry)]);
    const blocks: Lines[] = leaving.map(({ line, blockEndLine }) => ({ line, endLine: blockEndLine }));
    const stays = (entry: Entry): boolean => !blocks.some(block => holds(block, entry));
    blocks.push(...named.flatMap(entry => emptiedOpener(note, entry, stays)));
    const staying = note.entries.filter(stays);
    if (staying.length === 0 && note.role === 'topic') return archiveNote(snapshot, note, retire);
    const emptied = note.sections.filter(
      section =>
        section.level > 1 &&
        leaving.some(entry => holds(section, entry)) &&
        !staying.some(entry => holds(section, entry)) &&
        !isPinned(note, section),
    );
    return [
      ...joinRanges(note, [...blocks, ...emptied]).map(lines =>
        withoutTrailingGap(note, archiveLines(note, lines, retire)),
      ),
      ...renumbered(note, stays),
    ];
  });
}

function emptiedOpener(note: Note, entry: Entry, stays: (entry: Entry) => boolean): Lines[] {
  const { opener } = settingOf(note, entry);
  if (siblingsOf(note, entry).some(stays)) return [];
  if (entry.kind === 'row') return opener === undefined ? [] : [{ line: opener, endLine: opener + 1 }];
  const leadIn = entryAt(note, entry.parentLine ?? opener ?? 0);
  // A later paragraph, such as the next label, may never have been under it.
  if (entry.kind === 'paragraph' && leadIn && note.entries[note.entries.indexOf(leadIn) + 1] !== entry) return [];
  const isLabel = leadIn && (isLeadIn(leadIn) || leadIn.spans.every(({ bold }) => bold));
  return isLabel && sentencesIn(leadIn.text).length === 1 ? [{ line: leadIn.line, endLine: leadIn.endLine }] : [];
}

function renumbered(note: Note, stays: (entry: Entry) => boolean): Change[] {
  const lastOf = new Map<number | undefined, { entry: Entry; number: number; gone: number }>();
  return note.entries.flatMap((entry): Change[] => {
    const source = note.lines[entry.line - 1] ?? '';
    const { number: digits } = splitOpening(source);
    if (entry.kind !== 'item' || digits === '') return [];
    const number = Number(digits);
    const last = lastOf.get(entry.parentLine);
    const follows = last?.number === number - 1 && onlyBlankBetween(note, last.entry.blockEndLine, entry.line);
    const gone = follows ? last.gone : 0;
    lastOf.set(entry.parentLine, { entry, number, gone: gone + Number(!stays(entry)) });
    if (gone === 0 || !stays(entry)) return [];
    return [replaceLine(note.file, entry.line, source.replace(digits, String(number - gone)))];
  });
}

function withoutTrailingGap({ lines }: Note, change: Change): Change {
  const endsNote = change.op === 'replace' && change.endLine === lines.length && lines[change.line - 2]?.trim() === '';
  return endsNote ? { ...change, line: change.line - 1 } : change;
}
