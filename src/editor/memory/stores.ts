/** Commands about whole stores. */
import path from 'node:path';
import * as vscode from 'vscode';
import { NightjarError } from '../../base/errors';
import { isInside, relativePosix } from '../../base/paths';
import type { Folder } from '../session/folder';
import type { Session } from '../session/session';
import { inert } from '../ui/text';
import type { MemoryRow, MemorySubject } from './rows';
import { namedFolder } from './subject';

export function registerStoreCommands(session: Session): vscode.Disposable[] {
  return [
    session.onDidChange(() => session.setContext({ hasUnconfirmedStore: unconfirmedStores(session).length > 0 })),
    session.command('confirmStore', async (row?: MemoryRow) => {
      const subject = row?.subject?.store?.toConfirm.length ? row.subject : await pickUnconfirmed(session);
      if (subject) await confirmStore(subject);
    }),
    session.command('addMemoryFolder', async (row?: MemoryRow) => {
      // Folders that share a project still differ in their settings.
      await addMemoryFolder(namedFolder(row) ?? (await session.pickFolder('Which project do the notes belong to?')));
    }),
    session.command('openExample', () => openExample(session)),
  ];
}

function unconfirmedStores({ folders }: Session): (MemorySubject & vscode.QuickPickItem)[] {
  return folders.flatMap(folder =>
    (folder.overview?.stores ?? [])
      .filter(({ toConfirm }) => toConfirm.length > 0)
      .map(store => ({ folder, store, label: inert(store.label), description: inert(store.shownDir) })),
  );
}

async function pickUnconfirmed(session: Session): Promise<MemorySubject | undefined> {
  const stores = unconfirmedStores(session);
  return stores.length > 1 ? vscode.window.showQuickPick(stores, { title: 'Confirm a Store' }) : stores[0];
}

async function confirmStore({ folder, store }: MemorySubject): Promise<void> {
  if (!store) return;
  const choices = store.toConfirm.map(place => ({ place, label: inert(place) }));
  const { place } =
    (choices.length > 1 ? await vscode.window.showQuickPick(choices, { title: 'Confirm a File' }) : choices[0]) ?? {};
  if (place === undefined) return;
  const [question, reach] = store.unconfirmed
    ? ['Is this folder your memory?', 'the Markdown files there']
    : ["Is this file this project's alone?", 'it'];
  const detail = `The repository names ${place} as memory. Once you confirm it, the proposals that you accept can change ${reach}.`;
  if (!(await vscode.window.showWarningMessage(question, { modal: true, detail }, 'Confirm'))) return;
  await folder.api.stores.confirmPlace(place);
  await folder.refresh();
}

async function addMemoryFolder({ workspace }: Folder): Promise<void> {
  // The list that the workspace has is hidden then, and would be written over.
  if (!vscode.workspace.isTrusted) throw new NightjarError('Restricted Mode takes no folders from the workspace.');
  const [picked] =
    (await vscode.window.showOpenDialog({
      title: 'Add a Folder of Notes',
      defaultUri: workspace.uri,
      canSelectFiles: false,
      canSelectFolders: true,
    })) ?? [];
  if (!picked) return;
  const root = workspace.uri.fsPath;
  const dir = isInside(root, picked.fsPath) ? relativePosix(root, picked.fsPath) || '.' : path.normalize(picked.fsPath);
  const settings = vscode.workspace.getConfiguration('nightjar', workspace);
  await settings.update('memoryFolders', [...new Set([...settings.get<string[]>('memoryFolders', []), dir])]);
}

async function openExample(session: Session): Promise<void> {
  if (!vscode.workspace.isTrusted)
    throw new NightjarError('The example needs git, which Restricted Mode does not run.');
  const { dir } = await vscode.window.withProgress(
    { location: vscode.ProgressLocation.Window, title: 'Laying out the example' },
    () => session.api.stores.writeExample(),
  );
  await vscode.commands.executeCommand('vscode.openFolder', vscode.Uri.file(dir), {
    forceNewWindow: session.folders.length > 0,
  });
}
