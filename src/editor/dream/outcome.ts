/** What a person is told when a dream or a verify has ended. */
import * as vscode from 'vscode';
import { kindOfFailure } from '../../app/data';
import type { Folder } from '../session/folder';
import { inert } from '../ui/text';

type Sentences = (string | false | undefined)[];

/** What each button of a message does. */
export type Buttons = Record<string, () => unknown>;

export async function tell(sentences: Sentences, buttons: Buttons): Promise<void> {
  const message = inert(sentences.filter(Boolean).join(' '));
  const choice = await vscode.window.showInformationMessage(message, ...Object.keys(buttons));
  if (choice !== undefined) await buttons[choice]?.();
}

export function reviewButton(folders: Folder[]): Buttons {
  return folders.some(({ proposals }) => proposals.length > 0)
    ? { 'Review All': () => vscode.commands.executeCommand('nightjar.reviewAll') }
    : {};
}

export async function tellFailure(failure: string, backEnd: string | undefined, again: () => unknown): Promise<void> {
  const kind = kindOfFailure(failure);
  // A failure of no kind came before any request, as when there is no key.
  const mayBeKey = backEnd === 'anthropic' && (kind === 'denied' || kind === undefined);
  const mayPass = kind === 'rate-limited' || kind === 'unavailable';
  const buttons: Buttons = {
    ...(mayBeKey && { 'Set the API Key…': () => vscode.commands.executeCommand('nightjar.setApiKey') }),
    ...(mayPass && { 'Try Again': again }),
    ...(kind !== 'rate-limited' && { 'Open Settings': () => vscode.commands.executeCommand('nightjar.openSettings') }),
  };
  const choice = await vscode.window.showWarningMessage(inert(failure), ...(backEnd ? Object.keys(buttons) : []));
  if (choice !== undefined) await buttons[choice]?.();
}
