/** Verifying a project, a store, a note or an entry: with a model, by hand, or on a person's word. */
import * as vscode from 'vscode';
import type { VerifyScope } from '../../app/verify';
import { NightjarError } from '../../base/errors';
import { askForAnswer, showRequest } from '../dream/by-hand';
import { pickModel } from '../dream/settings';
import { findingCommand } from '../findings/quick-fixes';
import type { MemorySubject } from '../memory/rows';
import { folderOf, subjectOf, type Clicked } from '../memory/subject';
import { flatten, lineNow } from '../notes/target';
import type { Folder } from '../session/folder';
import type { Session } from '../session/session';
import { report, verifyWith } from './run';

/** package.json puts the button that takes the reply on the page of this name. */
const REQUEST_PAGE = 'Request to Verify';
const BY_HAND = { label: 'By hand', detail: 'You carry the request to any model, and bring back its reply.' };

export function registerVerify(session: Session): vscode.Disposable[] {
  async function verify(folder: Folder, scope: VerifyScope): Promise<void> {
    const { model } = await session.api.settings.showSettings();
    if (model.backEnd !== undefined) return verifyWith(session, folder, scope, { model, isNew: false });
    const picked = await pickModel(session, 'Choose a Model to Read the Code', BY_HAND);
    if (picked.backEnd === undefined) return writeRequest(folder, scope);
    return verifyWith(session, folder, scope, { model: picked, isNew: true });
  }

  async function writeRequest(folder: Folder, scope: VerifyScope): Promise<void> {
    const request = await folder.withProgress('Writing the request').verify.nextRequest(scope);
    await showRequest(session, folder, request, { title: REQUEST_PAGE, takeReply: () => takeVerdicts(folder, scope) });
  }

  async function takeVerdicts(folder: Folder, scope: VerifyScope): Promise<void> {
    const reply = await askForAnswer();
    const result = await folder.withProgress('Checking the citations').verify.takeAnswer(reply, scope);
    await folder.refresh();
    report(session, folder, scope, result, { 'Write the Next Request': () => writeRequest(folder, scope) });
  }

  const onProject = (name: string, run: typeof verify): vscode.Disposable =>
    session.command(name, async (clicked: Clicked) => run(await folderOf(session, clicked), {}));

  return [
    onProject('verify', verify),
    onProject('writeVerifyRequest', writeRequest),
    onProject('takeVerdicts', takeVerdicts),
    session.command('verifyNote', () => {
      const uri = vscode.window.activeTextEditor?.document.uri;
      const note = uri && session.noteOf(uri);
      if (!note) throw new NightjarError('Open a note first.');
      return verify(note.folder, { notes: [note.file] });
    }),
    session.command('verifyRow', async (clicked: Clicked) => {
      const subject = rowOf(clicked);
      await verify(subject.folder, await scopeOf(subject));
    }),
    session.command('entryStillTrue', async (clicked: Clicked) => {
      const subject = rowOf(clicked);
      const { entry } = await scopeOf(subject);
      if (entry) await subject.folder.api.verify.entryStillTrue(entry);
      await subject.folder.refresh();
    }),
    findingCommand(session, 'stillTrue', async (folder, { key }) => {
      await folder.api.findings.stillTrue(key);
      await folder.refresh();
    }),
  ];
}

function rowOf(clicked: Clicked): MemorySubject {
  const { folder, ...shown } = subjectOf(clicked);
  if (!folder) throw new NightjarError('Select a row of the Memory view first.');
  return { folder, ...shown };
}

async function scopeOf({ folder, store, branch }: MemorySubject): Promise<VerifyScope> {
  if (branch?.kind === 'entry') {
    const line = await lineNow(folder, branch);
    return { entry: { file: branch.file ?? '', line, endLine: line } };
  }
  // A store's folder would not do: that of the instructions is the project's, and may hold other stores.
  const rows = branch ? [branch] : flatten(store?.outline ?? []);
  return { notes: rows.flatMap(({ file, tally }) => (tally && file) ?? []) };
}
