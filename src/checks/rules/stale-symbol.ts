import type { Rule } from '../rule';
import { staleClaims } from '../stale';

export const staleSymbol: Rule = {
  id: 'stale-symbol',
  severity: 'warning',
  summary: 'An entry names a function, type or constant that has been renamed or removed.',
  check: snapshot => staleClaims(snapshot, 'symbol'),
};
