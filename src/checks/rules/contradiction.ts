import { excerpt } from '../../base/text';
import { casesOf, type Case } from '../pairs/cases';
import { nameOf, pairClaim } from '../pairs/places';
import type { Rule } from '../rule';
import { toClaim } from '../witness/dispute';

export const contradiction: Rule = {
  id: 'contradiction',
  severity: 'warning',
  summary: 'An entry goes against another entry, or against the repository.',
  check: snapshot => [
    ...casesOf(snapshot).map(found => pairClaim(snapshot, found.entry, found.opponents, messageOf(found))),
    ...snapshot.testimony.contradictions.map(toClaim),
  ],
};

function messageOf({ entry, dispute, opponents: [opponent] }: Case): string {
  const lead = dispute.outgrown
    ? `Its note has moved on. ${nameOf(opponent)}`
    : `Contradicts ${nameOf(opponent, entry)}, which`;
  return `${lead} says: "${excerpt(opponent.text, 120)}"`;
}
