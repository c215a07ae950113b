import type * as vscode from 'vscode';
import { declarationLines } from '../../app/data';
import type { CitationView } from '../../app/overview/standings';
import { groupBy, range, uniqueBy } from '../../base/collections';
import { collapsed } from '../../base/text';
import type { Folder, Reference } from '../session/folder';
import type { Session } from '../session/session';
import { movedLine } from './moved-lines';

export interface Pointer {
  folder: Folder;
  reference: Reference;
}

const entryKey = ({ reference }: Pointer): string => `${reference.file}:${reference.entry.line}`;

/** The entries that point at each line, from 1. The lines are sought in the text as it is now, saved or not. */
export function markedLines(session: Session, document: vscode.TextDocument): Map<number, Pointer[]> {
  const pointers = session.folders.flatMap(folder =>
    folder.referencesTo(document.uri).map(reference => ({ folder, reference })),
  );
  const symbols = pointers.flatMap(({ reference: { target } }) => ('opening' in target ? [] : (target.symbol ?? [])));
  const declared = symbols.length > 0 ? declarationLines(document.getText(), document.fileName, symbols) : undefined;

  const placed = pointers.flatMap(pointer => {
    const { target } = pointer.reference;
    if ('opening' in target)
      return citedLines(document, target).map(line => ({ ...pointer, line, isWholeFile: false }));
    const { symbol, line: given } = target;
    const line = symbol === undefined ? (movedLine(document, pointer.reference) ?? 1) : declared?.get(symbol);
    return line === undefined ? [] : { ...pointer, line, isWholeFile: symbol === undefined && given === undefined };
  });
  // "`total` in `cart.ts`" is about the function, so it does not mark the file too.
  const precise = new Set(placed.filter(({ isWholeFile }) => !isWholeFile).map(entryKey));
  const wanted = placed.filter(
    each => each.line <= document.lineCount && !(each.isWholeFile && precise.has(entryKey(each))),
  );
  return groupBy(
    uniqueBy(wanted, pointer => `${pointer.line} ${entryKey(pointer)}`),
    ({ line }) => line,
  );
}

/** Typing above them moves them. While they are edited themselves, the mark stays and shows what is at stake. */
function citedLines(document: vscode.TextDocument, { line, endLine, opening }: CitationView['target']): number[] {
  const opensAt = (at: number): boolean =>
    at >= 1 && at <= document.lineCount && collapsed(document.lineAt(at - 1).text) === opening;
  for (let distance = 0; distance < document.lineCount; distance++) {
    const shift = [distance, -distance].find(each => opensAt(line + each));
    if (shift !== undefined) return range(line + shift, endLine + shift);
  }
  return range(line, endLine);
}
