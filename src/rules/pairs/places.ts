import { basename, dirname } from 'node:path';
import { excerpt } from '../../base/text';
import type { Evidence } from '../../edits/draft';
import type { Entry, Place } from '../../memory/types';
import { noteAt, type Snapshot } from '../../snapshot/snapshot';
import { atLine, type Claim } from '../rule';

/** `CLAUDE.md`, or `api/CLAUDE.md` where it is named beside another file of that name. */
export function fileNameOf({ file }: Place, beside?: Place): string {
  const hasNamesake = beside !== undefined && beside.file !== file && basename(beside.file) === basename(file);
  return hasNamesake ? `${basename(dirname(file))}/${basename(file)}` : basename(file);
}

/** `CLAUDE.md:12` */
export function placeName(place: Place, beside?: Place): string {
  return `${fileNameOf(place, beside)}:${place.line}`;
}

export function quoteEntry({ file, line, text }: Entry): Evidence {
  return { quote: excerpt(text, 300), file, line };
}

/** A claim about `entry` that shows the other beside it. With a doubt, it is a hint. */
export function pairClaim(snapshot: Snapshot, entry: Entry, other: Entry, message: string, doubt?: string): Claim {
  const position = { ...atLine(noteAt(snapshot, entry).note, entry.line), endLine: entry.endLine, text: entry.text };
  const claim = { ...position, message, related: [other], evidence: [quoteEntry(other)] };
  return doubt === undefined ? claim : { ...claim, message: `${message} ${doubt}`, severity: 'hint' };
}
