import type * as vscode from 'vscode';
import { registerChangedCode } from './anchors/changed-code';
import { registerLinks } from './anchors/links';
import { registerMarks } from './anchors/marks';
import { registerRenames } from './anchors/renames';
import { registerInlineWarnings } from './anchors/warnings';
import { registerDream } from './dream/commands';
import { registerRecords } from './dream/records';
import { registerSchedule } from './dream/schedule';
import { registerModelSettings } from './dream/settings';
import { registerDiagnostics } from './findings/diagnostics';
import { registerQuickFixes } from './findings/quick-fixes';
import { registerArchive } from './history/archive';
import { registerHistory } from './history/changes';
import { registerNews } from './history/news';
import { registerPurge } from './history/purge';
import { registerUndo } from './history/undo';
import { registerHooks } from './hooks/checklist';
import { registerTrailers } from './hooks/trailers';
import { Activities } from './memory/activity';
import { registerCut } from './memory/cut';
import { registerLoadedText } from './memory/loaded';
import { registerProjects } from './memory/projects';
import { registerStatusBar } from './memory/status-bar';
import { registerStoreCommands } from './memory/stores';
import { registerMemoryView } from './memory/view';
import { registerCompletion } from './notes/completion';
import { registerNoteMarks } from './notes/marks';
import { registerMove } from './notes/move';
import { registerRemember } from './notes/remember';
import { registerReview } from './review/commands';
import { registerSearch } from './search/commands';
import { registerTools } from './search/tools';
import type { Session } from './session/session';
import { registerVerify } from './verify/commands';

/** A feature registers its commands and views, and does no work until an event or a command asks for it. */
export const FEATURES: ((session: Session) => vscode.Disposable[])[] = [
  registerSidebar,
  registerStoreCommands,
  registerLoadedText,
  registerStatusBar,
  registerCut,
  registerDiagnostics,
  registerQuickFixes,
  registerLinks,
  registerInlineWarnings,
  registerMarks,
  registerRenames,
  registerChangedCode,
  registerDream,
  registerVerify,
  registerModelSettings,
  registerSchedule,
  registerNoteMarks,
  registerMove,
  registerRemember,
  registerCompletion,
  registerSearch,
  registerTools,
  registerArchive,
  registerHistory,
  registerUndo,
  registerPurge,
  registerProjects,
  registerTrailers,
];

/** The two views, and the features that share their reading of each project's activity. */
function registerSidebar(session: Session): vscode.Disposable[] {
  const activities = new Activities(session);
  const features = [registerMemoryView, registerNews, registerReview, registerRecords, registerHooks];
  return [activities, ...features.flatMap(register => register(session, activities))];
}
