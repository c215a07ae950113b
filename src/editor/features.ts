import type * as vscode from 'vscode';
import { registerLinks } from './anchors/links';
import { registerMarks } from './anchors/marks';
import { registerInlineWarnings } from './anchors/warnings';
import { registerDream } from './dream';
import { registerExample } from './example';
import { registerDiagnostics } from './findings/diagnostics';
import { registerQuickFixes } from './findings/quick-fixes';
import { registerCut } from './memory/cut';
import { registerStatusBar } from './memory/status-bar';
import { registerStoreCommands } from './memory/stores';
import { registerMemoryView } from './memory/view';
import { registerReview } from './review/commands';
import type { Session } from './session/session';

/** A feature registers its commands and views, and does no work until an event or a command asks for it. */
export const FEATURES: ((session: Session) => vscode.Disposable[])[] = [
  registerMemoryView,
  registerStoreCommands,
  registerStatusBar,
  registerCut,
  registerDiagnostics,
  registerQuickFixes,
  registerLinks,
  registerInlineWarnings,
  registerMarks,
  registerDream,
  registerReview,
  registerExample,
];
