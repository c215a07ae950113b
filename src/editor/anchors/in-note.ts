import * as vscode from 'vscode';
import type { Folder } from '../session/folder';
import type { Session } from '../session/session';
import type { AnchorView } from '../worker/anchors';

export interface PlacedAnchor {
  folder: Folder;
  anchor: AnchorView;
  range: vscode.Range;
}

/** The anchors of a note. Those that typing has shifted since the last check are left out until the next. */
export function anchorsIn(session: Session, document: vscode.TextDocument): PlacedAnchor[] {
  const note = session.noteOf(document.uri);
  if (!note) return [];
  return (note.folder.overview?.anchors ?? []).flatMap(anchor => {
    if (anchor.file !== note.file) return [];
    const start = new vscode.Position(anchor.line - 1, anchor.column - 1);
    const range = new vscode.Range(start, start.translate(0, anchor.text.length));
    return document.getText(range) === anchor.text ? { folder: note.folder, anchor, range } : [];
  });
}
