import { basename } from 'node:path';
import { isPastCut } from '../../memory/budget';
import { isInstruction, isLeadIn, isStep } from '../../memory/kinds';
import { field, inlineField, isPinned } from '../../memory/metadata';
import type { Entry, Note, Store } from '../../memory/types';

export interface Placed {
  entry: Entry;
  note: Note;
  store: Store;
}

/** Where an entry stands, from the place that is most worth keeping to the least. */
const STANDINGS = [
  'instructions',
  'rules',
  'own instructions',
  'scoped',
  'loaded',
  'on demand',
  'past the cut',
] as const;
type Standing = (typeof STANDINGS)[number];

function standingOf({ entry, note, store }: Placed): Standing {
  if (isInstruction(note)) {
    if (note.deferred) return 'scoped';
    if (note.role === 'rule') return 'rules';
    return basename(note.file) === 'CLAUDE.local.md' ? 'own instructions' : 'instructions';
  }
  if (note.role === 'index')
    return isPastCut(store, { file: entry.file, line: entry.endLine }) ? 'past the cut' : 'loaded';
  return 'on demand';
}

const SHORT_NOTE = 8;

/** A long account of something, as against one fact with its reasons. */
export function isAccount({ role, entries }: Note): boolean {
  return role === 'topic' && entries.length > SHORT_NOTE;
}

export function rankOf(placed: Placed): number {
  const standing = standingOf(placed);
  // A note that gives its reasons, or has marks, is as good a home as a line of the index.
  const isGoodHome = standing === 'on demand' && (ridersOf(placed).length > 0 || isMarked(placed));
  return STANDINGS.indexOf(isGoodHome ? 'loaded' : standing);
}

/** It has a pin or a shelf life, which would be lost if a copy stayed in its place. */
export function isMarked({ entry, note }: Placed): boolean {
  return isPinned(note, entry) || (field(note, 'expires') ?? inlineField(note, entry, 'expires')) !== undefined;
}

/** A row, a numbered step or a lead-in: taking it out leaves a gap in what is around it. */
export function isStructural({ entry, note }: Placed): boolean {
  return entry.kind === 'row' || isStep({ entry, note }) || isLeadIn(entry);
}

export function isRider({ text }: Entry): boolean {
  return /^(?:why|how to apply|reason)\s?:/i.test(text);
}

/** The "Why:" and "How to apply:" entries that follow an entry and mean nothing without it. */
export function ridersOf({ entry, note }: Pick<Placed, 'entry' | 'note'>): Entry[] {
  if (isRider(entry)) return [];
  const riders: Entry[] = [];
  for (let at = note.entries.indexOf(entry) + 1; ; at++) {
    const next = note.entries[at];
    if (next && next.line <= (riders.at(-1) ?? entry).blockEndLine) continue;
    if (!next || !isRider(next) || next.headings.join() !== entry.headings.join()) return riders;
    riders.push(next);
  }
}
