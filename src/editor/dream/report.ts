import * as vscode from 'vscode';

/** Rendered. The report escapes every word that comes from a note or a model. */
export async function showReport(file: string): Promise<void> {
  await vscode.commands.executeCommand('vscode.openWith', vscode.Uri.file(file), 'vscode.markdown.preview.editor', {
    preview: false,
  });
}
