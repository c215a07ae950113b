/** The quick fix of `changed-code`. */
import path from 'node:path';
import * as vscode from 'vscode';
import { findingCommand } from '../findings/quick-fixes';
import type { Session } from '../session/session';
import { startOfLine } from '../ui/places';

export function registerChangedCode(session: Session): vscode.Disposable[] {
  return [
    findingCommand(session, 'showChangedCode', async (folder, { key }) => {
      const { file, text, commit, line } = await folder.api.findings.earlierCode(key);
      const name = path.basename(file);
      const before = session.pages.put(name, text, `${commit.id} ${file}`);
      const options = { selection: line === undefined ? undefined : startOfLine(line) };
      await vscode.commands.executeCommand(
        'vscode.diff',
        before,
        folder.uriOf(file),
        `${name}: since ${commit.date}`,
        options,
      );
    }),
  ];
}
