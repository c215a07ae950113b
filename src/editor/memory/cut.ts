/** Dims the part of an index that the agent never loads. */
import * as vscode from 'vscode';
import type { BudgetView } from '../../app/overview';
import { NOTES } from '../anchors/links';
import type { Session } from '../session/session';
import { startOfLine } from '../ui/places';

export function registerCut(session: Session): vscode.Disposable[] {
  const { window, ThemeColor } = vscode;
  const dimmed = window.createTextEditorDecorationType({ opacity: '0.75', fontStyle: 'italic' });
  const edge = window.createTextEditorDecorationType({
    isWholeLine: true,
    borderWidth: '0 0 1px 0',
    borderStyle: 'dashed',
    borderColor: new ThemeColor('editorError.foreground'),
  });

  function cutOf(uri: vscode.Uri): BudgetView['cut'] {
    const budgets = session.folders.flatMap(folder => {
      const note = folder.noteOf(uri);
      return folder.overview?.stores.find(({ budget }) => budget && budget.file === note)?.budget ?? [];
    });
    return budgets[0]?.cut;
  }

  function update(): void {
    for (const editor of window.visibleTextEditors) {
      const { document } = editor;
      const cut = cutOf(document.uri);
      const start = cut && document.validatePosition(new vscode.Position(cut.line - 1, cut.length));
      editor.setDecorations(
        dimmed,
        start ? [new vscode.Range(start, document.lineAt(document.lineCount - 1).range.end)] : [],
      );
      editor.setDecorations(edge, start ? [new vscode.Range(start, start)] : []);
    }
  }

  /** On a line of its own, since text at the end of a long line would run out of view. */
  function provideCodeLenses(document: vscode.TextDocument): vscode.CodeLens[] {
    const cut = cutOf(document.uri);
    if (!cut || cut.line > document.lineCount) return [];
    const isWithin = cut.line > 0 && cut.length < document.lineAt(cut.line - 1).text.length;
    const title = `$(eye-closed)\u00A0The agent stops reading ${isWithin ? 'within the next line' : 'here'}`;
    const command = { title, command: 'nightjar.explainRule', arguments: ['index-over-budget'] };
    return [new vscode.CodeLens(startOfLine(isWithin ? cut.line : cut.line + 1), command)];
  }

  return [
    dimmed,
    edge,
    session.onDidChange(update),
    window.onDidChangeVisibleTextEditors(update),
    vscode.languages.registerCodeLensProvider(NOTES, { provideCodeLenses, onDidChangeCodeLenses: session.onDidChange }),
  ];
}
