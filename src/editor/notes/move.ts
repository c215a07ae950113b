/** Renaming and moving a note, with the links to and from it. */
import path from 'node:path';
import * as vscode from 'vscode';
import { NightjarError } from '../../base/errors';
import { isInside } from '../../base/paths';
import type { Clicked } from '../memory/subject';
import { keyOf } from '../session/folder';
import type { Session } from '../session/session';
import { allTabs } from '../ui/tabs';
import { inert } from '../ui/text';
import { announce, saveFirst } from './changes';
import { meantBy, type Meant } from './target';

export function registerMove(session: Session): vscode.Disposable[] {
  const moving =
    (askWhere: (meant: Meant) => Thenable<string | undefined>) =>
    async (...args: Clicked[]) => {
      const meant = meantBy(session, args);
      const { folder, facts } = meant;
      const destination = await askWhere(meant);
      if (destination === undefined) return;
      const old = folder.uriOf(facts.target.file);
      await saveFirst([old]);
      const tabs = tabsOf(old);
      let moved = await folder.api.notes.moveNote(facts.target.file, destination);
      if (moved.id === undefined) {
        const options = { modal: true, detail: moved.broken.join('\n') };
        if (!(await vscode.window.showWarningMessage('Some links cannot be kept whole', options, 'Move Anyway')))
          return;
        moved = await folder.api.notes.moveNote(facts.target.file, destination, { force: true });
      }
      const [, arrived] = moved.files;
      if (tabs.length > 0 && arrived !== undefined) {
        await vscode.window.tabGroups.close(tabs);
        await folder.show(arrived);
      }
      await announce(session, folder, moved);
    };
  return [session.command('renameNote', moving(askName)), session.command('moveNote', moving(askStore))];
}

async function askName({ facts }: Meant): Promise<string | undefined> {
  const { base, name } = path.parse(facts.target.file);
  const typed = await vscode.window.showInputBox({
    title: inert(`Rename ${base}`),
    prompt: 'Links to it follow. A path such as old/notes.md puts it in a folder.',
    value: base,
    valueSelection: [0, name.length],
    validateInput: text => (text.trim() === '' ? 'Type a name.' : undefined),
  });
  return typed?.trim() === base ? undefined : typed?.trim();
}

async function askStore({ folder, facts: { target } }: Meant): Promise<string | undefined> {
  const stores = (folder.overview?.stores ?? [])
    .filter(({ holdsTopics, dir, unconfirmed }) => holdsTopics && !unconfirmed && !isInside(dir, target.file))
    .map(({ dir, label, shownDir }) => ({ dir, label: inert(label), description: inert(shownDir) }));
  if (stores.length === 0) throw new NightjarError('This project has no other store of notes to move it to.');
  const title = inert(`Move ${path.basename(target.file)}`);
  return (await vscode.window.showQuickPick(stores, { title, placeHolder: 'Its index line goes with it' }))?.dir;
}

function tabsOf(uri: vscode.Uri): vscode.Tab[] {
  return allTabs().filter(({ input }) => input instanceof vscode.TabInputText && keyOf(input.uri) === keyOf(uri));
}
