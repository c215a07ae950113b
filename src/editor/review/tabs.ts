/** A review has one tab at a time: VS Code's diff editor, or its multi-file one. */
import path from 'node:path';
import * as vscode from 'vscode';
import { excerpt } from '../../base/text';
import type { FileTexts } from '../../edits/loom';
import { sideOf, uriOfSide, type ProposalRef } from './ref';

export async function showDiff(
  ref: ProposalRef,
  title: string,
  files: FileTexts[],
  preserveFocus: boolean,
): Promise<void> {
  const run = vscode.commands.executeCommand;
  const sides = (file: string): vscode.Uri[] => [
    uriOfSide({ ref, file, side: 'before' }),
    uriOfSide({ ref, file, side: 'after' }),
  ];
  const [only, second] = files;
  if (only && !second) {
    const label = `${path.basename(only.file)}: ${excerpt(title, 60)}`;
    await run('vscode.diff', ...sides(only.file), label, { preview: false, preserveFocus });
  } else {
    await run(
      'vscode.changes',
      excerpt(title, 60),
      files.map(({ file }) => [vscode.Uri.file(file), ...sides(file)]),
    );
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

function refOf({ input }: vscode.Tab): ProposalRef | undefined {
  // The multi-file editor's input has no class in the stable API, so it is known by its shape.
  const diff = input instanceof Object && 'textDiffs' in input ? (input.textDiffs as unknown[])[0] : input;
  return diff instanceof vscode.TabInputTextDiff ? sideOf(diff.modified)?.ref : undefined;
}
