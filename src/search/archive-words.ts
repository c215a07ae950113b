import path from 'node:path';
import type { Archived } from '../state/archive';

const fold = (text: string): string => text.normalize('NFC').toLowerCase();

/** Whether each word stands in the archived text, its reason or the name of its note. */
export function hasWords({ text, reason, file }: Archived, words: readonly string[]): boolean {
  const all = fold(`${text} ${reason} ${path.basename(file)}`);
  return words.every(word => all.includes(fold(word)));
}
