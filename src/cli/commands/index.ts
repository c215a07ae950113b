import type { AddCommands } from '../command';
import { addCheck } from './check';
import { addDismiss } from './dismiss';
import { addExample } from './example';
import { addStoreCommands } from './stores';

/** In the order of `--help`. */
// prettier-ignore
export const COMMANDS: readonly AddCommands[] = [
  addCheck,
  addDismiss,
  addStoreCommands,
  addExample,
];
