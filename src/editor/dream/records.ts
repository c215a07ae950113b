/** What dreams leave behind: the report, the quoted sessions, and the record of decisions. */
import * as vscode from 'vscode';
import { dayOf } from '../../base/dates';
import { NightjarError } from '../../base/errors';
import { excerpt } from '../../base/text';
import type { Activities } from '../memory/activity';
import { folderOf, type Clicked } from '../memory/subject';
import { undoChange } from '../notes/changes';
import type { Folder } from '../session/folder';
import type { Session } from '../session/session';
import { startOfLine } from '../ui/places';
import { dotted, inert } from '../ui/text';
import { showReport } from './report';

export function registerRecords(session: Session, activities: Activities): vscode.Disposable[] {
  async function openReport(clicked: Clicked): Promise<void> {
    const { report } = await (await folderOf(session, clicked)).api.overview.readActivity();
    if (!report) throw new NightjarError('No dream has written a report for this project yet.');
    await showReport(report.file);
  }

  async function openTranscript(folderId: string, id: string, line?: number): Promise<void> {
    const shown = await session.folder(folderId).api.sessions.renderTranscript(id, line);
    const page = session.pages.put(`Session ${id.slice(0, 8)}.md`, shown.markdown, `${id} ${line ?? 0}`);
    const selection = startOfLine(shown.line);
    (await vscode.window.showTextDocument(page, { selection })).revealRange(
      selection,
      vscode.TextEditorRevealType.AtTop,
    );
  }

  async function markInvalid(clicked: Clicked): Promise<void> {
    const folder = await folderOf(session, clicked);
    const items = (await folder.api.review.acceptedProposals()).map(({ id, title, text, at }) => ({
      id,
      label: inert(title),
      detail: inert(dotted(`accepted ${dayOf(at)}`, excerpt(text, 160))),
    }));
    if (items.length === 0) throw new NightjarError('No proposal stands accepted.');
    const title = 'Mark an Accepted Proposal Invalid';
    const picked = await vscode.window.showQuickPick(items, {
      title,
      placeHolder: 'Which one turned out to be wrong?',
      matchOnDetail: true,
    });
    if (!picked) return;
    const reason = await vscode.window.showInputBox({ title, prompt: 'What was wrong? You may leave this empty.' });
    if (reason === undefined) return;
    await folder.api.review.markInvalid(picked.id, reason.trim() || undefined);
    await folder.refreshProposals();
    void session.guard(() => offerUndo(folder, picked));
  }

  function updateContext(): void {
    session.setContext({
      hasReport: activities.some(({ report }) => report),
      hasAccepted: activities.some(({ figures }) => figures?.accepted),
      usesModel: activities.some(({ usesModel }) => usesModel),
    });
  }

  return [
    activities.onDidChange(updateContext),
    session.command('openReport', openReport),
    session.command('showReport', showReport),
    session.command('openTranscript', openTranscript),
    session.command('markInvalid', markInvalid),
  ];
}

async function offerUndo(folder: Folder, { id, label }: { id: string; label: string }): Promise<void> {
  const message = `Marked “${label}” invalid. Its change is still in memory.`;
  if (await vscode.window.showWarningMessage(message, 'Undo the Change')) await undoChange(folder, id);
}
