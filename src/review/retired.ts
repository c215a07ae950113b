import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Edit } from '../edits/edit';
import type { FileWeaves } from '../edits/weaves';
import { namesNote } from '../memory/pointers';
import { INDEX_FILE } from '../memory/types';
import type { Retired } from '../state/journal';

/** What goes to the archive: whatever the planner retired, and any other text that is removed and not moved. */
export function retiredBy(weaves: FileWeaves, edits: readonly Edit[], title: string): Retired[] {
  const arriving = new Set(edits.flatMap(({ file, shows }) => weaves.textsOf(file, shows)));
  // An index line that goes with its note is restored with it, and needs no place of its own.
  const removedNotes = edits.filter(({ op }) => op === 'remove').map(({ file }) => file);
  const isListing = (text: string): boolean => removedNotes.some(note => namesNote(text, note));
  const isLost = (text: string): boolean => text.trim() !== '' && !arriving.has(text) && !isListing(text);
  return edits.flatMap(({ op, file, hides, shows, retire }) => {
    const texts = weaves.textsOf(file, hides);
    const leaves = shows.length === 0 && texts.some(isLost);
    const isCutFromIndex = op !== 'remove' && path.basename(file) === INDEX_FILE && shows.length === 0;
    const goesWithNote = isCutFromIndex && texts.some(isListing) && !leaves;
    const stays = op === 'edit' && isDeepStrictEqual(texts, weaves.textsOf(file, shows));
    // Guards and settings are no memory, and undo is what brings them back.
    if (file.endsWith('.json') || goesWithNote || stays || (!retire && !leaves)) return [];
    const line = Math.max(1, weaves.lineOf(file, hides[0]));
    return { file, line, endLine: line + hides.length - 1, ...(retire ?? { reason: title }) };
  });
}
