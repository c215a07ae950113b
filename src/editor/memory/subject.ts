import * as vscode from 'vscode';
import type { Folder } from '../session/folder';
import type { Session } from '../session/session';
import type { MemoryRow } from './rows';

/** A row of the Memory view, the file of a menu, or nothing, as from the palette. */
export type Clicked = MemoryRow | vscode.Uri | undefined;

/** The project that a command is meant for. It asks only where several are open and no row tells. */
export async function folderOf(session: Session, clicked: Clicked, question = 'Which project?'): Promise<Folder> {
  const ofRow = clicked instanceof vscode.Uri ? undefined : clicked?.subject?.folder;
  const [only, second] = session.distinctFolders();
  return ofRow ?? (only && !second ? only : session.pickFolder(question));
}
