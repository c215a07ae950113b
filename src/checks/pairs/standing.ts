import { basename } from 'node:path';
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
export type Standing = (typeof STANDINGS)[number];

export function standingOf({ entry, note, store }: Placed): Standing {
  if (note.role === 'instructions' || note.role === 'rule') {
    if (note.deferred) return 'scoped';
    if (note.role === 'rule') return 'rules';
    return basename(note.file) === 'CLAUDE.local.md' ? 'own instructions' : 'instructions';
  }
  if (note !== store.index?.note) return 'on demand';
  const { lastLoadedLine, lastLineLength, limitedBy } = store.index.budget;
  const lastWholeLine = lastLineLength === undefined ? lastLoadedLine : lastLoadedLine - 1;
  return limitedBy && entry.endLine > lastWholeLine ? 'past the cut' : 'loaded';
}

export function rankOf(placed: Placed): number {
  return STANDINGS.indexOf(standingOf(placed));
}

/** A row, a numbered step or a lead-in: taking it out leaves a gap in what is around it. */
export function isStructural({ entry, note }: Placed): boolean {
  return entry.kind === 'row' || /^\s*\d+[.)]\s/.test(note.lines[entry.line - 1] ?? '') || isLeadIn(entry);
}

export function isLeadIn({ text }: Entry): boolean {
  return /[:：]$/.test(text);
}
