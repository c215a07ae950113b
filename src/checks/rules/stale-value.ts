import { outdatedClaims } from '../outdated/outdated';
import type { Rule } from '../rule';

export const staleValue: Rule = {
  id: 'stale-value',
  severity: 'warning',
  summary: 'An entry gives a value that the code had when it was written, and has changed since.',
  check: snapshot => outdatedClaims(snapshot, 'stale-value'),
};
