/** Where the line of a `file:304` anchor has gone while its file was edited. The note still has the old number. */
import type * as vscode from 'vscode';
import type { Reference } from '../session/folder';

const moved = new WeakMap<vscode.TextDocument, Map<string, number>>();

const keyOf = ({ file, target }: Reference): string => `${file}:${target.line}`;

/** From 1. */
export function movedLine(document: vscode.TextDocument, reference: Reference): number | undefined {
  return moved.get(document)?.get(keyOf(reference)) ?? reference.target.line;
}

export function followEdit(
  { document, contentChanges }: vscode.TextDocumentChangeEvent,
  references: Reference[],
): void {
  if (contentChanges.length === 0) return;
  const lines = new Map<string, number>();
  for (const reference of references) {
    const line = movedLine(document, reference);
    if (line === undefined) continue;
    lines.set(keyOf(reference), contentChanges.reduce((at, change) => lineAfter(document, change, at), line - 1) + 1);
  }
  moved.set(document, lines);
}

/** From 0. */
function lineAfter(
  document: vscode.TextDocument,
  { range, text }: vscode.TextDocumentContentChangeEvent,
  line: number,
): number {
  const { start, end } = range;
  if (line < start.line) return line;
  const newEnd = start.line + text.split('\n').length - 1;
  if (line < end.line) return Math.min(line, newEnd);
  // A break after the start of the line's code leaves that where it is.
  const staysPut = line === start.line && document.getText(range.with(start.with(line, 0), start)).trim() !== '';
  return staysPut ? line : line + newEnd - end.line;
}
