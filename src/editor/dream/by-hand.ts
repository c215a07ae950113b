/** The person carries the request to any model, and brings back its reply. */
import * as vscode from 'vscode';
import { NightjarError } from '../../base/errors';
import type { Folder } from '../session/folder';
import type { Session } from '../session/session';
import { showText } from '../ui/pages';
import { tell } from './outcome';

export async function showRequest(
  session: Session,
  folder: Folder,
  { text, contents = [] }: { text?: string; contents?: string[] } = {},
  { title, takeReply }: { title: string; takeReply: () => unknown },
): Promise<void> {
  if (text === undefined) return void vscode.window.showInformationMessage('There is nothing new to ask a model.');
  await showText(session, title, text, folder.id);
  const copy = async (): Promise<void> => {
    await vscode.env.clipboard.writeText(text);
    await tell(['Paste it into any model, and copy the reply.'], { 'Take the Reply…': takeReply });
  };
  void session.guard(() => tell(['Nothing has been sent. The request holds:', ...contents], { Copy: copy }));
}

export async function askForAnswer(): Promise<string> {
  const document = vscode.window.activeTextEditor?.document;
  const isOwn = document !== undefined && ['file', 'untitled'].includes(document.uri.scheme);
  const sources = [
    { label: '$(clippy) The clipboard', read: () => vscode.env.clipboard.readText() },
    ...(isOwn ? [{ label: '$(edit) The text in the open editor', read: () => document.getText() }] : []),
    { label: '$(file) A file…', read: readPickedFile },
  ];
  const picked = await vscode.window.showQuickPick(sources, {
    title: "Take a Model's Reply",
    placeHolder: 'Where is the reply to the last request?',
  });
  if (!picked) throw new vscode.CancellationError();
  const reply = await picked.read();
  if (reply.trim() === '') throw new NightjarError("That is empty. Copy the model's whole reply first.");
  return reply;
}

async function readPickedFile(): Promise<string> {
  const [uri] = (await vscode.window.showOpenDialog({ title: "The Model's Reply" })) ?? [];
  if (!uri) throw new vscode.CancellationError();
  return (await vscode.workspace.openTextDocument(uri)).getText();
}
