/** Pinning, dating, confirming and archiving a note, a section or an entry. */
import * as vscode from 'vscode';
import type { Changed, Target } from '../../app/types';
import { messageOf } from '../../base/errors';
import { excerpt } from '../../base/text';
import type { Clicked } from '../memory/subject';
import type { Session } from '../session/session';
import { inert } from '../ui/text';
import { announce, saveFirst } from './changes';
import { atCursor, meantBy, targetNow, type Meant } from './target';

type Change = (target: Target) => Promise<Changed>;

export function registerNoteMarks(session: Session): vscode.Disposable[] {
  function updateContext(): void {
    const facts = atCursor(session)?.facts;
    session.setContext({
      markableHere: facts !== undefined,
      pinnedHere: facts?.pinned ?? false,
      movableHere: facts?.movable ?? false,
    });
  }

  /** `prepare` asks what it needs to, and returns the change, or nothing if the person thought better of it. */
  function command(name: string, prepare: (meant: Meant) => Change | Promise<Change | undefined>): vscode.Disposable {
    return session.command(name, async (...args: Clicked[]) => {
      // The cursor's line is looked up in the last check, which must have seen what was just typed.
      await Promise.all(session.folders.map(folder => folder.settled()));
      const meant = meantBy(session, args);
      await saveFirst([meant.folder.uriOf(meant.facts.target.file)]);
      const change = await prepare(meant);
      if (change) await announce(session, meant.folder, await change(await targetNow(meant)));
    });
  }

  return [
    session.onDidChange(updateContext),
    vscode.window.onDidChangeActiveTextEditor(updateContext),
    vscode.window.onDidChangeTextEditorSelection(updateContext),
    ...(['pin', 'unpin', 'vouch'] as const).map(name =>
      command(name, meant => target => meant.folder.api.notes[name](target)),
    ),
    command('archive', async meant => {
      const reason = await askReason(meant);
      return reason === undefined
        ? undefined
        : target => meant.folder.api.notes.archiveNote(target, reason.trim() || undefined);
    }),
    command('setExpiry', async meant => {
      const when = await askExpiry(meant);
      return when === undefined ? undefined : target => meant.folder.api.notes.setExpiry(target, when);
    }),
  ];
}

function askReason({ label }: Meant): Thenable<string | undefined> {
  return vscode.window.showInputBox({
    title: inert(`Archive: ${excerpt(label, 50)}`),
    prompt: 'Why does it leave memory? You may leave this empty.',
  });
}

function askExpiry({ folder, label, facts }: Meant): Thenable<string | undefined> {
  return vscode.window.showInputBox({
    title: inert(`Set Expiry: ${excerpt(label, 50)}`),
    prompt: 'The last day on which it holds: a date, a span such as 30d or 6w, or "never".',
    value: facts.expires ?? '30d',
    validateInput: typed =>
      folder.api.notes.readExpiry(typed).then(
        day => ({
          message: day === undefined ? 'It never expires.' : `It holds until ${day}.`,
          severity: vscode.InputBoxValidationSeverity.Info,
        }),
        (error: unknown) => inert(messageOf(error)),
      ),
  });
}
