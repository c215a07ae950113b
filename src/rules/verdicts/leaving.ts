/** Which of the entries that a reader wants out can go, and what goes with them. */
import { holds } from '../../memory/places';
import { framesOthers, ridersOf, siblingsOf } from '../../memory/setting';
import type { Entry, Note } from '../../memory/types';
import { noteBehind } from '../../repairs/parts';
import type { Snapshot } from '../../snapshot/snapshot';
import { gatherVerdicts, wantsOut } from '../../verify/verdicts';

/** A "How to apply" may be about more than the entry before it, so one with a verdict of its own follows that. */
export const unjudgedRiders =
  (snapshot: Snapshot) =>
  (note: Note, entry: Entry): Entry[] =>
    ridersOf(note, entry).filter(rider => !snapshot.gathered(gatherVerdicts).at(rider));

/** Leaves out each entry whose going would take along, or leave adrift, something that is to stay. */
export function safeToTakeOut(snapshot: Snapshot, note: Note, entries: readonly Entry[]): Set<Entry> {
  const verdicts = snapshot.gathered(gatherVerdicts);
  const leaving = new Set(entries.filter(entry => !noteBehind(snapshot, entry)));
  const mayGoAlong = (entry: Entry): boolean => {
    const verdict = verdicts.at(entry);
    return !noteBehind(snapshot, entry) && (leaving.has(entry) || !verdict || wantsOut(verdict));
  };
  // From the end, since an entry depends on those below it.
  for (const entry of [...leaving].sort((a, b) => b.line - a.line)) {
    const blocks = [entry, ...unjudgedRiders(snapshot)(note, entry)].map(({ line, blockEndLine }) => ({
      line,
      endLine: blockEndLine,
    }));
    const along = note.entries.filter(other => other !== entry && blocks.some(block => holds(block, other)));
    const stays = (other: Entry): boolean => !leaving.has(other) && !along.includes(other);
    const section = note.entries.filter(({ headings }) => headings.join('\n') === entry.headings.join('\n'));
    const next = section[section.indexOf(entry) + 1];
    const framed = next && framesOthers(note, entry) ? siblingsOf(note, next) : [];
    const isAllAbove = !section.some(other => other.line < entry.line && stays(other));
    const needing = [...framed.filter(({ line }) => line > entry.line), ...(isAllAbove ? ridersOf(note, entry) : [])];
    if (needing.some(stays) || !along.every(mayGoAlong)) leaving.delete(entry);
  }
  return leaving;
}
