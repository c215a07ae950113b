import type { AddCommands } from '../command';
import { addArchiveCommands } from './archive';
import { addCheck } from './check';
import { addDismiss } from './dismiss';
import { addDoctor } from './doctor';
import { addDream } from './dream';
import { addExample } from './example';
import { addHookCommands } from './hooks';
import { addImport } from './import';
import { addHistoryCommands } from './history';
import { addNoteCommands } from './notes';
import { addProjects } from './projects';
import { addRemember } from './remember';
import { addReviewCommands } from './review';
import { addSearch } from './search';
import { addSessions } from './sessions';
import { addStoreCommands } from './stores';

/** In the order of `--help`. */
// prettier-ignore
export const COMMANDS: readonly AddCommands[] = [
  addCheck,
  addDream,
  addReviewCommands,
  addSearch,
  addRemember,
  addNoteCommands,
  addHistoryCommands,
  addArchiveCommands,
  addSessions,
  addHookCommands,
  addDismiss,
  addStoreCommands,
  addProjects,
  addDoctor,
  addImport,
  addExample,
];
