/** A review has one tab at a time: VS Code's diff editor, or its multi-file one. */
import path from 'node:path';
import * as vscode from 'vscode';
import { excerpt } from '../../base/text';
import type { FileTexts } from '../../edits/loom';
import { sideOf, uriOfSide, type ProposalRef } from './ref';

export function showDiff(ref: ProposalRef, title: string, files: FileTexts[]): Promise<void> {
  const diffs = files.map(({ file }) => ({
    file,
    before: uriOfSide({ ref, file, side: 'before' }),
    after: uriOfSide({ ref, file, side: 'after' }),
  }));
  return showDiffs(title, diffs, { preview: false });
}

export async function showDiffs(
  title: string,
  diffs: { file: string; before: vscode.Uri; after: vscode.Uri }[],
  options: vscode.TextDocumentShowOptions,
): Promise<void> {
  const run = vscode.commands.executeCommand;
  const [only, second] = diffs;
  if (only && !second) {
    await run('vscode.diff', only.before, only.after, `${path.basename(only.file)}: ${excerpt(title, 60)}`, options);
  } else {
    const rows = diffs.map(({ file, before, after }) => [vscode.Uri.file(file), before, after]);
    await run('vscode.changes', excerpt(title, 60), rows);
  }
}

export function activeRef(): ProposalRef | undefined {
  const { activeTab } = vscode.window.tabGroups.activeTabGroup;
  return activeTab && refOf(activeTab);
}

/** What the person typed on a proposed side is saved first, so closing asks nothing and loses nothing. */
export async function closeDiffs(shouldClose: (ref: ProposalRef) => boolean): Promise<void> {
  const matches = (ref: ProposalRef | undefined): boolean => ref !== undefined && shouldClose(ref);
  const unsaved = vscode.workspace.textDocuments.filter(({ isDirty, uri }) => isDirty && matches(sideOf(uri)?.ref));
  for (const document of unsaved) await document.save();
  const tabs = vscode.window.tabGroups.all.flatMap(group => group.tabs).filter(tab => matches(refOf(tab)));
  if (tabs.length > 0) await vscode.window.tabGroups.close(tabs, true);
}

/** A tab's document. Of a diff, it is the first file's right side. */
export function shownIn({ input }: vscode.Tab): vscode.Uri | undefined {
  if (input instanceof vscode.TabInputText) return input.uri;
  // The multi-file editor's input has no class in the stable API, so it is known by its shape.
  const diff = input instanceof Object && 'textDiffs' in input ? (input.textDiffs as unknown[])[0] : input;
  return diff instanceof vscode.TabInputTextDiff ? diff.modified : undefined;
}

function refOf(tab: vscode.Tab): ProposalRef | undefined {
  return sideOf(shownIn(tab))?.ref;
}
