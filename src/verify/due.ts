/** Which entries wait for a verdict, in what order, and how they are shared out among requests. */
import { groupBy, sum } from '../base/collections';
import { relativePosix } from '../base/paths';
import { isLoaded } from '../memory/budget';
import { markdownAt } from '../memory/places';
import type { Note } from '../memory/types';
import { noteAt } from '../snapshot/snapshot';
import type { Context } from './context';
import { needsVerdict, statementsOf, type Statement } from './statements';

/** Entries of one note that are asked about together. */
export interface Passage {
  note: Note;
  asked: Statement[];
}

/** A doubt of the rules counts as much as this many named files that have changed. */
const DOUBT_WEIGHT = 3;

/** It has no verdict, or the rules have found something since that the reader did not know of. */
export function isDue(
  { verdicts, doubtsOn, askedAgain }: Pick<Context, 'verdicts' | 'doubtsOn' | 'askedAgain'>,
  statement: Statement,
): boolean {
  // A heading or a description waits only if the rules doubt it, since they would else edit it unread.
  if (!needsVerdict(statement) && (statement.entry || doubtsOn(statement).length === 0)) return false;
  const found = verdicts.of(statement);
  if (!found || askedAgain?.has(statement.key)) return true;
  const isFlagged = found.verdict !== 'holds' && found.verdict !== 'unknown';
  return !isFlagged && doubtsOn(statement).some(({ key }) => !found.doubts.includes(key));
}

export function passagesOf(
  context: Context,
  notes: readonly Note[],
  isWanted: (each: Statement) => boolean,
): Passage[] {
  return notes
    .map(note => ({ note, asked: statementsOf(noteAt(context.snapshot, note)).filter(isWanted) }))
    .filter(({ asked }) => asked.length > 0);
}

/** What the agent loads at the start comes first, and then the notes whose code has changed most since. */
export function inOrderOfNeed(context: Context, notes: readonly Note[]): Note[] {
  const { anchors, repo, writtenAt, project } = context.snapshot;
  const anchorsIn = groupBy(anchors, ({ file }) => file);
  const ranked = notes.map(note => {
    const found = noteAt(context.snapshot, note);
    const changed = (anchorsIn.get(note.file) ?? []).filter(
      ({ target, ...anchor }) =>
        target &&
        repo.history.wasChangedSince(relativePosix(project.checkout, target.file), writtenAt(anchor).time + 1),
    );
    const doubts = sum(statementsOf(found).map(each => context.doubtsOn(each).length));
    const suspicion = (DOUBT_WEIGHT * doubts + changed.length) / Math.max(1, note.entries.length);
    return { note, loaded: Number(isLoaded(found.store, note, 1)), suspicion };
  });
  return ranked.sort((a, b) => b.loaded - a.loaded || b.suspicion - a.suspicion).map(({ note }) => note);
}

export const sizeOf = ({ note, asked }: Passage): number =>
  sum(asked.map(each => Buffer.byteLength(markdownAt(note, each)) + 1));

/** The first passages that fit into `room` bytes. A note is cut only if it is longer, and then at a heading if it can be. */
export function firstBatch(passages: readonly Passage[], room: number): Passage[] {
  const batch: Passage[] = [];
  let left = room;
  for (const passage of passages) {
    const size = sizeOf(passage);
    if (size > left && (size <= room || left < room / 3)) continue;
    batch.push(size > left ? opening(passage, left) : passage);
    left -= size;
  }
  return batch;
}

function opening({ note, asked }: Passage, room: number): Passage {
  let used = 0;
  const fitting = asked.filter(each => (used += sizeOf({ note, asked: [each] })) <= room).length;
  const sectionOf = (at: number): string | undefined => asked[at]?.entry?.headings.join('\n');
  let cut = fitting;
  while (cut > fitting / 2 && sectionOf(cut) === sectionOf(cut - 1)) cut--;
  return { note, asked: asked.slice(0, Math.max(1, cut > fitting / 2 ? cut : fitting)) };
}
