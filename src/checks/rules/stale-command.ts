import { outdatedClaims } from '../outdated/outdated';
import type { Rule } from '../rule';

export const staleCommand: Rule = {
  id: 'stale-command',
  severity: 'warning',
  summary: 'A command runs a script or target that the manifest no longer has.',
  check: snapshot => outdatedClaims(snapshot, 'stale-command'),
};
