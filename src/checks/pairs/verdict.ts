/** Which side of a dispute is better backed. */
import { basename } from 'node:path';
import { describeSource } from '../../anchors/written';
import { isInstruction } from '../../memory/kinds';
import type { Entry } from '../../memory/types';
import { noteAt, type Snapshot } from '../snapshot';
import type { Dispute } from './disputes';

export interface Verdict {
  winner: Entry;
  loser: Entry;
  /** A sentence. */
  reason: string;
}

/** Says why `entry` outranks `other`, if it does on this ground. */
type Ground = (snapshot: Snapshot, entry: Entry, other: Entry, dispute: Dispute) => string | undefined;

const byItsNote: Ground = (_, entry, __, { a, outgrown }) =>
  outgrown && entry === a ? 'The index line only sums up its note, which has moved on.' : undefined;

const byRepository: Ground = (snapshot, entry, _, { a, b, kind, words: [ofA, ofB] }) => {
  const { store } = noteAt(snapshot, entry);
  if (store.scope !== 'project' || store.shared) return undefined;
  const { files, history } = snapshot.repo;
  const exists = (path: string): boolean => files.endingWith(path).length > 0;
  if (kind === 'value') {
    const [own, rival] = entry === a ? [ofA, ofB] : [ofB, ofA];
    return own.includes('.') && exists(own) && !exists(rival)
      ? `The repository has ${own} and no ${rival}.`
      : undefined;
  }
  const proof = kind === 'missing' && entry === b ? fileNamedAfter(b, ofB) : undefined;
  if (proof !== undefined && exists(proof)) return `The repository has ${proof}.`;
  if (kind !== 'removed' && kind !== 'renamed' && kind !== 'missing') return undefined;
  if (exists(ofB)) return entry === b && ofB.includes('.') ? `The repository has ${ofB}.` : undefined;
  return entry === a && history.paths.endingWith(ofB).length > 0 ? `${ofB} has left the repository.` : undefined;
};

/** The `007_gift_card.sql` of an entry that speaks against "no `gift_card` table". */
function fileNamedAfter({ spans }: Entry, thing: string): string | undefined {
  const name = thing.split(' ').find(word => /_|[a-z][A-Z]/.test(word));
  return spans.find(({ kind, text }) => kind === 'code' && name !== undefined && text.includes(name))?.text;
}

const byInstructions: Ground = (snapshot, entry, other) =>
  isInstruction(noteAt(snapshot, entry).note) && !isInstruction(noteAt(snapshot, other).note)
    ? `${basename(entry.file)} outranks the agent's notes.`
    : undefined;

/** From the most trusted. A note that names no source is the agent's own. */
const SOURCES = new Map([
  ['human', 'a person'],
  ['agent', 'the agent'],
  ['tool', "a tool's output"],
]);

const bySource: Ground = (snapshot, entry, other) => {
  const [own = '', rival = ''] = [entry, other].map(
    side => snapshot.lifecycle.provenance(noteAt(snapshot, side).note, side).source,
  );
  const order = [...SOURCES.keys()];
  if (order.indexOf(own) >= order.indexOf(rival)) return undefined;
  return `It comes from ${SOURCES.get(own) ?? own}, the other from ${SOURCES.get(rival) ?? rival}.`;
};

const byDate: Ground = ({ writtenAt }, entry, other) => {
  const [own, rival] = [writtenAt(entry), writtenAt(other)];
  // An inexact date is only the latest possible, so it can show that an entry is older but never that it is newer.
  if (!own.exact || own.date <= rival.date) return undefined;
  const older = `${rival.date}${rival.exact ? '' : ' at the latest'}`;
  return `It is newer: ${own.date}, going by ${describeSource(own)}, against ${older}.`;
};

const byTellingOfChange: Ground = (_, entry, __, { a, kind }) =>
  entry === a && (kind === 'removed' || kind === 'renamed') ? 'It tells of the change, so it came later.' : undefined;

const GROUNDS = [byItsNote, byRepository, byInstructions, bySource, byDate, byTellingOfChange];

export function verdictOn(snapshot: Snapshot, dispute: Dispute): Verdict | undefined {
  const { a, b } = dispute;
  for (const ground of GROUNDS) {
    for (const [winner, loser] of [
      [a, b],
      [b, a],
    ] as const) {
      const reason = ground(snapshot, winner, loser, dispute);
      if (reason !== undefined) return { winner, loser, reason };
    }
  }
  return undefined;
}
