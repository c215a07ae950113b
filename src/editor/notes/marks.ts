/** Pinning, dating, confirming and archiving a note, a section or an entry. */
import * as vscode from 'vscode';
import { messageOf } from '../../base/errors';
import { excerpt } from '../../base/text';
import type { Clicked } from '../memory/subject';
import type { Session } from '../session/session';
import { inert } from '../ui/text';
import { announce, saveFirst } from './changes';
import { atCursor, meantBy, type Meant } from './target';

export function registerNoteMarks(session: Session): vscode.Disposable[] {
  function updateContext(): void {
    const life = atCursor(session)?.life;
    session.setContext('markableHere', life !== undefined);
    session.setContext('pinnedHere', life?.pinned ?? false);
    session.setContext('movableHere', life?.movable ?? false);
  }

  async function saved(clicked: Clicked): Promise<Meant> {
    // The cursor's line is looked up in the last check, which must have seen what was just typed.
    await Promise.all(session.folders.map(folder => folder.settled()));
    const meant = meantBy(session, clicked);
    await saveFirst([meant.folder.uriOf(meant.life.target.file)]);
    return meant;
  }

  return [
    session.onDidChange(updateContext),
    vscode.window.onDidChangeActiveTextEditor(updateContext),
    vscode.window.onDidChangeTextEditorSelection(updateContext),
    ...(['pin', 'unpin', 'vouch'] as const).map(name =>
      session.command(name, async (clicked: Clicked) => {
        const { folder, life } = await saved(clicked);
        await announce(session, folder, await folder.run(name, life.target));
      }),
    ),
    session.command('archive', async (clicked: Clicked) => {
      const { folder, label, life } = await saved(clicked);
      const title = inert(`Archive: ${excerpt(label, 50)}`);
      const reason = await vscode.window.showInputBox({
        title,
        prompt: 'Why does it leave memory? You may leave this empty.',
      });
      if (reason !== undefined)
        await announce(session, folder, await folder.run('retire', life.target, reason.trim() || undefined));
    }),
    session.command('setExpiry', async (clicked: Clicked) => {
      const meant = await saved(clicked);
      const when = await askExpiry(meant);
      if (when !== undefined)
        await announce(session, meant.folder, await meant.folder.run('setExpiry', meant.life.target, when));
    }),
  ];
}

function askExpiry({ folder, label, life }: Meant): Thenable<string | undefined> {
  return vscode.window.showInputBox({
    title: inert(`Set Expiry: ${excerpt(label, 50)}`),
    prompt: 'The last day on which it holds: a date, a span such as 30d or 6w, or "never".',
    value: life.expires ?? '30d',
    validateInput: typed =>
      folder.run('readExpiry', typed).then(
        day => ({
          message: day === undefined ? 'It never expires.' : `It holds until ${day}.`,
          severity: vscode.InputBoxValidationSeverity.Info,
        }),
        (error: unknown) => inert(messageOf(error)),
      ),
  });
}
