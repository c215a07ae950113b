import { outdatedClaims } from '../outdated/outdated';
import type { Rule } from '../rule';

export const stalePath: Rule = {
  id: 'stale-path',
  severity: 'warning',
  summary: 'An entry names a file or folder that has been renamed or deleted.',
  check: snapshot => outdatedClaims(snapshot, 'stale-path'),
};
