import { excerpt } from '../../base/text';
import { outdatedClaims } from '../outdated/outdated';
import { nameOf, pairClaim } from '../pairs/places';
import type { Claim, Rule } from '../rule';

export const contradiction: Rule = {
  id: 'contradiction',
  severity: 'warning',
  summary: 'An entry goes against another entry, or against the repository.',
  check: snapshot => [
    ...snapshot.pairs.clashes.map(({ a, b, standApart }): Claim => {
      const message = `Contradicts ${nameOf(a, b)}, which says: "${excerpt(a.text, 120)}"`;
      return standApart
        ? { ...pairClaim(snapshot, b, a, `${message} Each may be true where it stands.`), severity: 'hint' }
        : pairClaim(snapshot, b, a, message);
    }),
    ...outdatedClaims(snapshot, 'contradiction'),
  ],
};
