import { outdatedClaims } from '../outdated/outdated';
import type { Rule } from '../rule';

export const staleSymbol: Rule = {
  id: 'stale-symbol',
  severity: 'warning',
  summary: 'An entry names a function, type or constant that has been renamed or removed.',
  check: snapshot => outdatedClaims(snapshot, 'stale-symbol'),
};
