import type { AddCommands } from '../command';
import { addCheck } from './check';

/** In the order of `--help`. */
// prettier-ignore
export const COMMANDS: readonly AddCommands[] = [
  addCheck,
];
