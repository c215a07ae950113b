/** What sort of thing a note, an entry or a line is. */
import { splitOpening } from '../text/list-markers';
import { textField } from './metadata';
import type { Entry, Memory, Note, Store } from './types';

export const allNotes = ({ stores }: Memory): Note[] => stores.flatMap(({ notes }) => notes);

export function notesByFile({ stores }: Memory): Map<string, { note: Note; store: Store }> {
  return new Map(stores.flatMap(store => store.notes.map(note => [note.file, { note, store }])));
}

/** The notes that this repository is evidence about. */
export function projectNotes({ scope, notes }: Store): Note[] {
  return scope === 'project' ? notes.filter(note => !note.belongsElsewhere) : [];
}

export function isInstruction({ role }: Note): boolean {
  return role === 'instructions' || role === 'rule';
}

/** The user's corrections and preferences outlive the code that gave rise to them. */
export function holdsLessons(note: Note): boolean {
  return ['feedback', 'user'].includes(textField(note, 'type') ?? '');
}

export function isLeadIn({ text }: Entry): boolean {
  return /[:：]$/.test(text);
}

/** The label, in lower case, of the "Why:" or "How to apply:" that the agent writes under a fact. */
export function commentaryLabel({ text }: Entry): string | undefined {
  return /^(why|how to apply|reason)\s?[:：]/i.exec(text)?.[1]?.toLowerCase();
}

/** It means nothing without the entry above it. */
export const isCommentary = (entry: Entry): boolean => commentaryLabel(entry) !== undefined;

/** The entries that state something: no code, and no commentary. */
export function statedFacts({ entries }: Note): Entry[] {
  return entries.filter(entry => entry.kind !== 'code' && !isCommentary(entry));
}

export function isStep({ entry, note }: { entry: Entry; note: Note }): boolean {
  return splitOpening(note.lines[entry.line - 1] ?? '').number !== '';
}

/** It opens with a day or a time. */
export function isLogLine(text: string): boolean {
  return /^\W{0,3}(?:\d{4}-\d\d-\d\d|\d\d?:\d\d)/.test(text);
}

/** Only a bare `---` opens front matter here, so `---js` never reaches an engine that runs code. */
export const isFrontMatterMark = (line = ''): boolean => line.trimEnd() === '---';
