/** Archiving a part of a note with the note behind it, and the pins that forbid that. */
import path from 'node:path';
import { excerpt } from '../base/text';
import type { Change, Retirement } from '../edits/draft';
import { entryAt, isPinned } from '../memory/metadata';
import { holds } from '../memory/places';
import type { Part } from '../memory/shelf-life';
import type { Note, Place } from '../memory/types';
import { noteAt, type Snapshot } from '../snapshot/snapshot';
import { archiveLines, archiveNote, isIndexLine } from './changes';

/** What a title calls a part, or else its note. */
export function nameOf(note: Note, part?: Pick<Part, 'text'>): string {
  return part ? `"${excerpt(part.text, 50)}"` : path.basename(note.file);
}

/** The note that a line of an index is there to point to. */
export function noteBehind(snapshot: Snapshot, { file, line }: Pick<Place, 'file' | 'line'>): Note | undefined {
  const { note, store } = noteAt(snapshot, { file });
  const entry = note.role === 'index' ? entryAt(note, line) : undefined;
  const pointers = entry ? (snapshot.links.pointers.get(store) ?? []) : [];
  const pointer = pointers.find(({ from, span }) => from === note && span.line === entry?.line);
  return entry && pointer && isIndexLine(pointer, entry) ? pointer.to : undefined;
}

/** An index line takes its note along, which would otherwise be listed again. An index or CLAUDE.md never goes whole. */
export function archivePart(snapshot: Snapshot, note: Note, part: Place | undefined, retire: Retirement): Change[] {
  const whole = part ? onlyNoteBehind(snapshot, part) : note;
  if (whole?.writable && (whole.role === 'topic' || whole.role === 'rule')) return archiveNote(snapshot, whole, retire);
  return part && note.writable ? [archiveLines(note, part, retire)] : [];
}

/** As `noteBehind`, but nothing if these lines also lead to another note. */
export function onlyNoteBehind(snapshot: Snapshot, part: Place): Note | undefined {
  const behind = noteBehind(snapshot, part);
  const pointers = snapshot.links.pointers.get(noteAt(snapshot, part).store) ?? [];
  const leadsToAnother = pointers.some(
    ({ from, to, span }) => from.file === part.file && holds(part, span) && to && to !== behind,
  );
  return leadsToAnother ? undefined : behind;
}

/** Quarantine is let through, since planted text could pin itself. */
export function archivesPinned(snapshot: Snapshot, change: Change): boolean {
  if (change.op === 'insert' || change.op === 'create' || !change.retire || change.retire.quarantined) return false;
  if (change.op === 'replace') return isPinnedAt(snapshot, change);
  const note = snapshot.notes.get(change.file)?.note;
  return note !== undefined && isPinned(note);
}

/** An index line shares the pin of its note. */
export function isPinnedAt(snapshot: Snapshot, place: Place): boolean {
  const note = snapshot.notes.get(place.file)?.note;
  if (!note) return false;
  const within = note.entries.filter(entry => holds(place, entry));
  const behind = within.flatMap(entry => noteBehind(snapshot, entry) ?? []);
  return isPinned(note, place) || behind.some(target => isPinned(target));
}
