import type { Rule } from '../rule';
import { staleClaims } from '../stale';

export const stalePath: Rule = {
  id: 'stale-path',
  severity: 'warning',
  summary: 'An entry names a file or folder that has been renamed or deleted.',
  check: snapshot => staleClaims(snapshot, 'path'),
};
