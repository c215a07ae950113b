import { isLoaded } from '../memory/budget';
import { noteTitle } from '../memory/metadata';
import type { Entry, Note, Place, Store } from '../memory/types';
import type { Archived } from '../state/archive';

/** One result of a search. For archived text, the place is where it stood when it left. */
export interface Hit extends Place {
  text: string;
  /** The note's title, then the headings above the entry. */
  trail: string[];
  /** The store's label, or "Archive". */
  store: string;
  /** The agent has it in its context from the start. */
  loaded: boolean;
  /** Higher is better, within one search. */
  score: number;
  /** Why a reader has found it false, while that verdict stands. */
  whyFalse?: string;
  archived?: Pick<Archived, 'id' | 'at' | 'reason' | 'successor' | 'quarantined'>;
}

export function entryHit(store: Store, note: Note, { file, line, endLine, text, headings }: Entry, score = 0): Hit {
  const trail = [...new Set([noteTitle(note), ...headings])];
  return { file, line, endLine, text, trail, store: store.label, loaded: isLoaded(store, note, line), score };
}

export const withFalsehood = (hit: Hit, whyFalse?: string): Hit =>
  whyFalse === undefined ? hit : { ...hit, whyFalse };
