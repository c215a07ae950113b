/** The page with the text that the agent starts with. It follows memory for as long as it is in view. */
import * as vscode from 'vscode';
import { messageOf } from '../../base/errors';
import type { Folder } from '../session/folder';
import { Job } from '../session/job';
import type { Session } from '../session/session';
import { PAGE_SCHEME } from '../ui/pages';

const NAME = 'What the Agent Loads';
/** Long enough to keep out of the way of the checks that follow a save. */
const DELAY_MS = 400;

export function registerLoadedText(session: Session): vscode.Disposable[] {
  const write = async (folder: Folder): Promise<vscode.Uri> =>
    session.pages.put(NAME, (await folder.api.stores.loadedText()).text, folder.id);

  const isInView = ({ id }: Folder): boolean =>
    vscode.window.visibleTextEditors.some(
      ({ document: { uri } }) => uri.scheme === PAGE_SCHEME && uri.path === `/${NAME}` && uri.query === id,
    );

  const updates = new Job(async () => {
    for (const folder of session.folders.filter(isInView))
      await write(folder).catch((error: unknown) => session.pages.put(NAME, messageOf(error), folder.id));
  });

  function follow(): void {
    if (session.folders.some(isInView)) updates.soon(DELAY_MS);
  }

  return [
    updates,
    session.onDidChange(follow),
    vscode.window.onDidChangeVisibleTextEditors(follow),
    session.command('showLoadedText', async () => {
      // Folders that share a project still differ in what the agent loads there.
      const folder = await session.pickFolder('Which project does the agent start in?');
      await vscode.window.showTextDocument(await write(folder));
    }),
  ];
}
