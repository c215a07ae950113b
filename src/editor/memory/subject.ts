import type * as vscode from 'vscode';
import type { ProposalRow } from '../review/rows';
import { Folder } from '../session/folder';
import type { Session } from '../session/session';
import type { MemoryRow, MemorySubject } from './rows';

/** A row, the file of a menu, or nothing, as from the palette. A view's title bar passes the row that has the focus. */
export type Clicked = MemoryRow | ProposalRow | vscode.Uri | undefined;

/** What a row of the Memory view shows. Empty for anything else. */
export function subjectOf(clicked: Clicked): Partial<MemorySubject> {
  const subject = clicked && 'subject' in clicked ? clicked.subject : undefined;
  return subject?.folder instanceof Folder ? (subject as MemorySubject) : {};
}

/** The folder that a click was meant for. A row of the Memory view that merely has the focus names none. */
export function namedFolder(clicked: Clicked): Folder | undefined {
  return clicked && 'label' in clicked ? undefined : subjectOf(clicked).folder;
}

/** The project that a command is meant for. It asks only where several are open and the click names none. */
export async function folderOf(session: Session, clicked: Clicked, question = 'Which project?'): Promise<Folder> {
  const [only, second] = session.distinctFolders();
  return namedFolder(clicked) ?? (only && !second ? only : session.pickFolder(question));
}
