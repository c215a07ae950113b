import * as vscode from 'vscode';

/** Columns count from 1, and `endColumn` is the first one outside. */
export interface Extent {
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

export function rangeOf({ line, column, endLine, endColumn }: Extent): vscode.Range {
  return new vscode.Range(line - 1, column - 1, endLine - 1, endColumn - 1);
}

export function startOfLine(line: number): vscode.Range {
  const start = new vscode.Position(Math.max(line - 1, 0), 0);
  return new vscode.Range(start, start);
}

/** For a row that opens a file at a line. */
export function openAt(uri: vscode.Uri, line = 1): vscode.Command {
  return { title: 'Open', command: 'vscode.open', arguments: [uri, { selection: startOfLine(line) }] };
}
