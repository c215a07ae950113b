/** The dates after which notes, sections and entries no longer hold. */
import { readDays } from '../text/spelled-date';
import { field, inlineField, isPinned } from './metadata';
import type { Entry, Lines, Note, Place } from './types';

/** A section or an entry that carries fields of its own. */
export interface Part extends Place {
  /** The last line of the heading or of the entry's own text, where its comments stand. */
  headEndLine: number;
  text: string;
}

export interface Expiry {
  note: Note;
  /** Absent where the date is the whole note's. */
  part?: Part;
  /** Where the date is written, and how. */
  line: number;
  spelled: string;
  /** What it may mean, earliest first: one day, two if it is ambiguous, or none. */
  days: string[];
}

const NO_DATE = /^(?:never|none|no|false|n\/a|)$/i;

export function partsOf({ file, sections, entries }: Note): Part[] {
  return [
    ...sections.map(({ line, endLine, title }) => ({ file, line, endLine, headEndLine: line, text: title })),
    ...entries.filter(({ kind }) => kind !== 'code').map(partOf),
  ];
}

export function partOf({ file, line, endLine, blockEndLine, text }: Entry): Part {
  return { file, line, endLine: blockEndLine, headEndLine: endLine, text };
}

export function headOf({ line, headEndLine }: Part): Lines {
  return { line, endLine: headEndLine };
}

/** Every date in the note. */
export function expiriesIn(note: Note): Expiry[] {
  if (!note.text.includes('expires')) return [];
  const lineOf = (from: number): number =>
    note.lines.findIndex((text, index) => index + 1 >= from && /\bexpires["']?:/.test(text)) + 1 || from;
  const expiry = (spelled: string | undefined, part?: Part): Expiry[] =>
    spelled === undefined || NO_DATE.test(spelled)
      ? []
      : [{ note, part, line: lineOf(part?.line ?? 1), spelled, days: readDays(spelled) }];

  const own = field(note, 'expires');
  return [
    ...expiry(typeof own === 'string' || typeof own === 'number' ? String(own).trim() : undefined),
    ...partsOf(note).flatMap(part => expiry(inlineField(note, headOf(part), 'expires'), part)),
  ];
}

/** It holds through the day that is named. An ambiguous date has passed once both its readings have. */
export function hasExpired({ note, part, days }: Expiry, today: string): boolean {
  return days.length > 0 && days.every(day => day < today) && !isPinned(note, part);
}
