import { basename, dirname } from 'node:path';
import { excerpt } from '../../base/text';
import type { Evidence } from '../../edits/draft';
import type { Entry, Place } from '../../memory/types';
import { atLine, type Claim } from '../rule';
import { noteAt, type Snapshot } from '../snapshot';

/** `CLAUDE.md`, or `api/CLAUDE.md` where it is named beside another file of that name. */
export function fileNameOf({ file }: Place, beside?: Place): string {
  const hasNamesake = beside !== undefined && beside.file !== file && basename(beside.file) === basename(file);
  return hasNamesake ? `${basename(dirname(file))}/${basename(file)}` : basename(file);
}

/** `CLAUDE.md:12` */
export function nameOf(place: Place, beside?: Place): string {
  return `${fileNameOf(place, beside)}:${place.line}`;
}

export function quoteEntry({ file, line, text }: Entry): Evidence {
  return { quote: excerpt(text, 300), file, line };
}

/** A claim about `entry` that shows the others beside it. */
export function pairClaim(snapshot: Snapshot, entry: Entry, others: Entry[], message: string): Claim {
  const position = atLine(noteAt(snapshot, entry).note, entry.line);
  return {
    ...position,
    endLine: entry.endLine,
    text: entry.text,
    message,
    related: others,
    evidence: others.map(quoteEntry),
  };
}
