import { excerpt } from '../../base/text';
import type { Choice, Draft } from '../../edits/draft';
import type { Entry } from '../../memory/types';
import { harmOfFalse } from '../../repairs/changes';
import { canLeave, takeOut } from '../../repairs/entries';
import type { Clash } from '../../snapshot/pairs/pairs';
import type { Snapshot } from '../../snapshot/snapshot';
import { tidyDraft, type Flagged, type Rule } from '../rule';
import { pairClaim, placeName, quoteEntry } from './places';

/** What the two parts of the rule share. The other is in `../stale`. */
export const CONTRADICTION = {
  id: 'contradiction',
  severity: 'warning',
  summary: 'An entry goes against another entry, or against the repository.',
  recheckedAtAccept: true,
  doubtsEntry: true,
} as const;

export const contradictsEntry: Rule<Clash> = {
  ...CONTRADICTION,
  check: snapshot =>
    snapshot.pairs.clashes.map(clash => {
      const { a, b, standApart } = clash;
      const message = `Contradicts ${placeName(a, b)}, which says: "${excerpt(a.text, 120)}"`;
      return {
        ...pairClaim(snapshot, b, a, message, standApart ? 'Each may be true where it stands.' : undefined),
        subject: clash,
      };
    }),
  repair: (snapshot, flagged) => flagged.flatMap(clash => askWhichIsRight(snapshot, clash)),
};

/** Only a person can tell, so it is a question whose choices are the two edits. */
function askWhichIsRight(snapshot: Snapshot, { a, b, finding }: Flagged<Clash>): Draft | [] {
  const choices = choicesBetween(snapshot, a, b);
  if (choices.length === 0) return [];
  return tidyDraft([finding], {
    kind: 'ask-contradiction',
    title: `Which is right: "${excerpt(a.text, 50)}" or "${excerpt(b.text, 50)}"?`,
    why: `${placeName(a, b)} and ${placeName(b, a)} have the same words but for one. ${whichIsNewer(snapshot, a, b)}`.trim(),
    evidence: [a, b].map(quoteEntry),
    harm: harmOfFalse(snapshot, [a, b]),
    choices: [...choices, { id: 'leave', label: 'Leave both as they are', changes: [] }],
  });
}

function whichIsNewer({ writtenAt }: Snapshot, a: Entry, b: Entry): string {
  const [older, newer] = writtenAt(a).date < writtenAt(b).date ? [a, b] : [b, a];
  const { date, exact } = writtenAt(newer);
  // An inexact date is only the latest possible, so it can show that an entry is older but never that it is newer.
  return exact && date > writtenAt(older).date ? `${placeName(newer, older)} is newer, from ${date}.` : '';
}

/** "The first is right" and "the second is right", less any choice that would archive what must stay. */
export function choicesBetween(snapshot: Snapshot, first: Entry, second: Entry): Choice[] {
  const sides = [
    { id: 'first', stays: first, goes: second },
    { id: 'second', stays: second, goes: first },
  ];
  return sides
    .filter(({ goes }) => canLeave(snapshot, goes))
    .map(({ id, stays, goes }) => {
      const name = placeName(stays, goes);
      const retire = { reason: `You chose ${name} over it.`, successor: { text: stays.text, file: stays.file } };
      return { id, label: `${name}: "${excerpt(stays.text, 70)}"`, changes: takeOut(snapshot, [goes], retire) };
    });
}
