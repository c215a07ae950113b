import type { Rule } from '../rule';
import { toClaim } from '../witness/dispute';

export const staleCommand: Rule = {
  id: 'stale-command',
  severity: 'warning',
  summary: 'A command runs a script or target that the manifest no longer has.',
  check: ({ testimony }) => testimony.staleCommands.map(toClaim),
};
