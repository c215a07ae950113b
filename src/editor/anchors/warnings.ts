/** Says above a note's line what happened to the code that it names. Text at the line's end would run out of view. */
import path from 'node:path';
import * as vscode from 'vscode';
import { isProblem } from '../../app/data';
import type { FindingView } from '../../app/overview';
import type { Folder } from '../session/folder';
import type { Session } from '../session/session';
import { rangeOf, startOfLine } from '../ui/places';
import { inert } from '../ui/text';
import { NOTES } from './links';

export function registerInlineWarnings(session: Session): vscode.Disposable[] {
  function provideCodeLenses({ uri }: vscode.TextDocument): vscode.CodeLens[] {
    const note = session.noteOf(uri);
    if (!note || !vscode.workspace.getConfiguration('nightjar').get<boolean>('showInlineWarnings', true)) return [];
    const { folder, file } = note;
    return (folder.overview?.findings ?? [])
      .filter(finding => finding.file === file && finding.rule.startsWith('stale-') && isProblem(finding))
      .flatMap(finding => lensesOf(folder, finding));
  }

  const provider = { provideCodeLenses, onDidChangeCodeLenses: session.onDidChange };
  return [vscode.languages.registerCodeLensProvider(NOTES, provider)];
}

function lensesOf(folder: Folder, { rule, extent, message, key, citedLines }: FindingView): vscode.CodeLens[] {
  const lens = (command: vscode.Command): vscode.CodeLens => new vscode.CodeLens(rangeOf(extent), command);
  const warning = (text: string): string => `$(warning)\u00A0${inert(text)}`;
  const fix = { command: 'nightjar.proposeFix', arguments: [folder.id, key], tooltip: 'Review a fix' };
  const [cited] = citedLines;
  if (rule !== 'stale-claim' || !cited) return [lens({ ...fix, title: warning(message) })];
  // The reader's reason would push the code out of view, and is in the hover.
  const title = warning(`False. ${path.basename(cited.file)}:${cited.line} reads: ${cited.quote}`);
  const beside = { selection: startOfLine(cited.line), viewColumn: vscode.ViewColumn.Beside };
  return [
    lens({ title, command: 'vscode.open', arguments: [folder.uriOf(cited.file), beside], tooltip: message }),
    lens({ ...fix, title: 'Review a Fix…' }),
  ];
}
