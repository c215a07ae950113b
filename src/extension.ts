import type * as vscode from 'vscode';
import { FEATURES } from './editor/features';
import { Session } from './editor/session/session';

export function activate(context: vscode.ExtensionContext): void {
  const session = new Session(context);
  context.subscriptions.push(session, ...FEATURES.flatMap(register => register(session)));
  session.start();
}
