/** A review has one tab at a time. */
import * as vscode from 'vscode';
import type { FileTexts } from '../../app/types';
import { startOfLine } from '../ui/places';
import { allTabs, showDiffs, shownIn, shownInActiveTab } from '../ui/tabs';
import { lineOfChange } from './place';
import { sideOf, uriOfSide, type ProposalRef } from './ref';

export function showDiff(ref: ProposalRef, title: string, files: FileTexts[]): Promise<void> {
  const diffs = files.map(({ file }) => ({
    file,
    before: uriOfSide({ ref, file, side: 'before' }),
    after: uriOfSide({ ref, file, side: 'after' }),
  }));
  return showDiffs(title, diffs, { preview: false });
}

/** The note as it stands, read-only, so that no key of the review can reach the real one. */
export async function showQuestion(ref: ProposalRef, texts: FileTexts): Promise<void> {
  const selection = startOfLine(lineOfChange(texts, 'before'));
  await vscode.window.showTextDocument(uriOfSide({ ref, file: texts.file, side: 'before' }), {
    preview: false,
    selection,
  });
}

export function activeRef(): ProposalRef | undefined {
  return sideOf(shownInActiveTab())?.ref;
}

/** What the person typed on a proposed side is saved first, so closing asks nothing and loses nothing. */
export async function closeDiffs(shouldClose: (ref: ProposalRef) => boolean): Promise<void> {
  const matches = (uri: vscode.Uri | undefined): boolean => {
    const side = sideOf(uri);
    return side !== undefined && shouldClose(side.ref);
  };
  const unsaved = vscode.workspace.textDocuments.filter(({ isDirty, uri }) => isDirty && matches(uri));
  for (const document of unsaved) await document.save();
  const tabs = allTabs().filter(tab => matches(shownIn(tab)));
  if (tabs.length > 0) await vscode.window.tabGroups.close(tabs, true);
}
