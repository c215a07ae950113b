import * as vscode from 'vscode';
import { plural } from '../base/text';
import type { Confirm } from '../dream/model/consent';
import type { Folder } from './session/folder';
import type { Session } from './session/session';
import { inert } from './ui/text';

export function registerDream(session: Session): vscode.Disposable[] {
  let running: Promise<void> | undefined;

  async function dreamEverywhere(): Promise<void> {
    const folders = session.distinctFolders();
    for (const folder of folders) await dreamIn(folder, folders.length > 1);
    if (folders.some(({ proposals }) => proposals.length > 0)) {
      await vscode.commands.executeCommand('nightjar.proposals.focus');
    }
    void session.guard(() => report(folders));
  }

  return [session.command('dream', () => (running ??= dreamEverywhere().finally(() => (running = undefined))))];
}

async function dreamIn(folder: Folder, isOneOfSeveral: boolean): Promise<void> {
  const title = isOneOfSeveral ? `Dreaming in ${folder.workspace.name}` : 'Dreaming';
  try {
    const { failure } = await folder.runWithProgress(title, 'dream', confirmSending);
    if (failure !== undefined) void vscode.window.showWarningMessage(inert(failure));
  } finally {
    // A dream that is cancelled keeps what it has queued so far.
    await folder.refreshProposals();
  }
}

async function confirmSending({ destination, lines }: Parameters<Confirm>[0]): Promise<boolean> {
  const options = { modal: true, detail: lines.join('\n') };
  return (await vscode.window.showWarningMessage(`Send this to ${destination}?`, options, 'Send')) !== undefined;
}

async function report(folders: Folder[]): Promise<void> {
  const count = folders.flatMap(({ proposals }) => proposals).length;
  if (count === 0) return void vscode.window.showInformationMessage('The dream found nothing to propose.');
  const message = `The dream left ${plural(count, 'proposal')}. Nothing changes until you accept one.`;
  if (await vscode.window.showInformationMessage(message, 'Review All')) {
    await vscode.commands.executeCommand('nightjar.reviewAll');
  }
}
