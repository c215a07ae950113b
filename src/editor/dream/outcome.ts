/** What a person is told when a dream or a verify has ended. */
import * as vscode from 'vscode';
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

export async function tellFailure(failure: string, backEnd: string | undefined): Promise<void> {
  const remedies = [
    ...(backEnd === 'anthropic' ? [{ title: 'Set the API Key…', command: 'nightjar.setApiKey' }] : []),
    { title: 'Open Settings', command: 'nightjar.openSettings' },
  ];
  const chosen = await vscode.window.showWarningMessage(inert(failure), ...(backEnd ? remedies : []));
  if (chosen) await vscode.commands.executeCommand(chosen.command);
}
