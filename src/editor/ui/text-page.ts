import * as vscode from 'vscode';
import type { Session } from '../session/session';

/** package.json makes this language wrap its lines and follow no links, so nothing hides and nothing is live. */
const LANGUAGE = 'nightjar-text';

/** A read-only page for words that nobody has vouched for. */
export async function showText({ pages }: Session, name: string, text: string, key: string): Promise<void> {
  const document = await vscode.workspace.openTextDocument(pages.put(name, text, key));
  await vscode.window.showTextDocument(await vscode.languages.setTextDocumentLanguage(document, LANGUAGE));
}
