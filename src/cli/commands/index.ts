import type { AddCommands } from '../command';
import { addArchiveCommands } from './archive';
import { addAsk } from './ask';
import { addBet } from './bet';
import { addCheck } from './check';
import { addColony } from './colony';
import { addDismiss } from './dismiss';
import { addDoctor } from './doctor';
import { addDream } from './dream';
import { addExample } from './example';
import { addGuardCommands } from './guard';
import { addHookCommands } from './hooks';
import { addImport } from './import';
import { addHistoryCommands } from './history';
import { addNoteCommands } from './notes';
import { addProjects } from './projects';
import { addPropose } from './propose';
import { addRemember } from './remember';
import { addReviewCommands } from './review';
import { addSearch } from './search';
import { addSessions } from './sessions';
import { addStillTrue } from './still-true';
import { addStoreCommands } from './stores';
import { addTask } from './task';

/** Under their headings in `--help`. */
export const COMMANDS: Readonly<Record<string, readonly AddCommands[]>> = {
  'Find and repair rot': [addCheck, addDream, addReviewCommands, addPropose, addDismiss, addStillTrue],
  'Work with notes': [addSearch, addRemember, addNoteCommands, addImport],
  'Look back': [addHistoryCommands, addArchiveCommands, addSessions],
  "In the agent's sessions": [addHookCommands, addGuardCommands, addTask, addColony, addAsk, addBet],
  'Find your way': [addDoctor, addStoreCommands, addProjects, addExample],
};
