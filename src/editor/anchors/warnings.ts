/** Says at the end of a note's line what happened to the code that it names. */
import * as vscode from 'vscode';
import { groupBy } from '../../base/collections';
import { isProblem } from '../../checks/rule';
import type { Session } from '../session/session';
import { anchorsIn } from './in-note';

export function registerInlineWarnings(session: Session): vscode.Disposable[] {
  const { window } = vscode;
  const warning = window.createTextEditorDecorationType({
    after: { color: new vscode.ThemeColor('editorWarning.foreground'), fontStyle: 'italic', margin: '0 0 0 2ch' },
  });

  function update(): void {
    const isOn = vscode.workspace.getConfiguration('nightjar').get('showInlineWarnings', true);
    for (const editor of window.visibleTextEditors) {
      editor.setDecorations(warning, isOn ? warningsIn(session, editor.document) : []);
    }
  }

  return [warning, session.onDidChange(update), window.onDidChangeVisibleTextEditors(update)];
}

function warningsIn(session: Session, document: vscode.TextDocument): vscode.DecorationOptions[] {
  const note = session.noteOf(document.uri);
  const problems = note?.folder.overview?.findings.filter(finding => finding.file === note.file && isProblem(finding));
  const flagged = new Set(problems?.map(({ line, column }) => `${line}:${column}`));
  const stale = anchorsIn(session, document)
    .map(({ anchor }) => anchor)
    .filter(({ story, line, column }) => story !== undefined && flagged.has(`${line}:${column}`));

  return [...groupBy(stale, ({ line }) => line)].map(([line, [{ story = '' }, ...others]]) => {
    const { end } = document.lineAt(line - 1).range;
    const more = others.length > 0 ? ` (and ${others.length} more)` : '';
    const contentText = `⚠ ${story.replace(/^was /, '')}${more}`;
    return { range: new vscode.Range(end, end), renderOptions: { after: { contentText } } };
  });
}
