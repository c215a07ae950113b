/** Going back in the history. Where several files would change, the person sees which, and how, first. */
import path from 'node:path';
import * as vscode from 'vscode';
import type { ShownRestore } from '../../app/types';
import { groupBy } from '../../base/collections';
import { plural } from '../../base/text';
import { announce } from '../notes/changes';
import type { Folder } from '../session/folder';
import type { Session } from '../session/session';
import { inert } from '../ui/text';
import { showVersions, type PageKey } from './pages';

/** A dialog does not scroll. */
const LINES_LISTED = 14;

/** `before` is the id of a change, or of a loss. */
export async function restoreVersion(session: Session, folder: Folder, target: string, before: string): Promise<void> {
  const key = { folder: folder.id, change: before, target };
  const done = await folder.api.history.restoreEarlier(target, { before }, shown => agrees(session, key, shown));
  if (!done) return;
  const { restored } = done;
  await announce(session, folder, restored);
  const names = restored.unreadable?.map(file => path.basename(file)).join(', ');
  if (names) void vscode.window.showWarningMessage(inert(`Nightjar's copy is missing or damaged for ${names}.`));
}

async function agrees(session: Session, key: PageKey, { texts: files, effects }: ShownRestore): Promise<boolean> {
  const summaries = [...groupBy(effects, ({ shownDir }) => shownDir)].flatMap(([dir, own]) => [
    `In ${dir === '.' ? 'the project' : dir}:`,
    ...own.map(({ file, effect }) => `• ${path.basename(file)} ${effect}`),
  ]);
  const question = `Restore ${plural(files.length, 'file')}?`;
  const more = summaries.length > LINES_LISTED ? ['… and more, which Show Diff lists'] : [];
  const detail = [...summaries.slice(0, LINES_LISTED), ...more, '', 'Nothing else changes. You can undo this.'].join(
    '\n',
  );
  const choice = await vscode.window.showWarningMessage(question, { modal: true, detail }, 'Restore', 'Show Diff');
  if (choice !== 'Show Diff') return choice === 'Restore';
  // The notification soon hides. With this key, the diff's title bar offers the same restore.
  await showVersions(session, key, 'What Restoring Changes', files);
  return (await vscode.window.showWarningMessage(question, 'Restore', 'Cancel')) === 'Restore';
}
