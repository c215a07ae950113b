import * as vscode from 'vscode';
import type { Overview } from '../../app/overview';
import { plural } from '../../base/text';
import type { Folder } from '../session/folder';
import type { Session } from '../session/session';
import { Expanded, icon, RowTree } from '../ui/tree';
import type { Activities } from './activity';
import { actionRow, alarmRows, noticeRows, strandedIn } from './notices';
import { registerRowStyles } from './row-style';
import { countProblems, distinctStores, remarkRow, storeRow, type MemoryRow, type MemorySubject } from './rows';

export function registerMemoryView(session: Session, activities: Activities): vscode.Disposable[] {
  let problemsOnly = false;
  const contentsOf = (folder: Folder): MemoryRow[] => [
    ...alarmRows(folder, activities),
    ...folderContents(folder, problemsOnly),
    ...(problemsOnly ? [] : noticeRows(folder, activities)),
  ];
  const tree = new RowTree<MemorySubject>('nightjar.memory', () => rootRows(session.folders, contentsOf), {
    showCollapseAll: true,
  });

  function update(): void {
    const problems = countProblems(session.folders);
    tree.view.badge = problems > 0 ? { value: problems, tooltip: plural(problems, 'problem') } : undefined;
    tree.view.description = problemsOnly ? 'problems only' : undefined;
    session.setContext({ hasMemory: distinctStores(session.folders).length > 0 });
    tree.refresh([problemsOnly, vscode.workspace.isTrusted, session.folders.map(stateOf)]);
  }

  function stateOf(folder: Folder): unknown {
    const { id, failure, overview } = folder;
    const { stores, remarks, unchecked, searched } = overview ?? {};
    // Only what the rows show: the rest of the activity changes with every decision, and would redraw them for nothing.
    const { news, colony, settingsFault, failure: activityFailure } = activities.of(folder);
    const notices = [
      strandedIn(folder),
      news,
      colony,
      settingsFault,
      activityFailure,
      activities.unreadFailures(folder),
    ];
    return [id, failure, stores, remarks, unchecked, overview?.failure, searched, notices];
  }

  function filter(only: boolean): void {
    problemsOnly = only;
    session.setContext({ problemsOnly: only });
    update();
  }

  return [
    tree,
    registerRowStyles(),
    session.onDidChange(update),
    activities.onDidChange(update),
    session.command('refresh', () => session.refresh().then(() => activities.settled())),
    session.command('showProblemsOnly', () => filter(true)),
    session.command('showEverything', () => filter(false)),
  ];
}

function rootRows(folders: readonly Folder[], contentsOf: (folder: Folder) => MemoryRow[]): MemoryRow[] {
  if (folders.length === 1) return folders.flatMap(contentsOf);
  return folders.map(folder => ({
    id: folder.id,
    subject: { folder },
    label: folder.workspace.name,
    iconPath: icon('root-folder'),
    collapsibleState: Expanded,
    children: () => contentsOf(folder),
  }));
}

function folderContents(folder: Folder, problemsOnly: boolean): MemoryRow[] {
  const { overview, failure } = folder;
  if (failure !== undefined) return [{ label: failure, tooltip: failure, iconPath: icon('error') }];
  if (!overview) return [{ label: 'Reading memory…', iconPath: icon('loading~spin') }];

  const stores = overview.stores.filter(({ problems }) => problems > 0 || !problemsOnly);
  const rows = stores.map(store => storeRow(folder, store, problemsOnly));
  const remarks = [...overview.remarks, ...overview.unchecked].map(remarkRow);
  if (!overview.stores.some(({ scope }) => scope === 'project'))
    return [...rows, ...remarks, ...nothingFound(folder, overview)];
  if (rows.length > 0 || overview.failure !== undefined) return [...rows, ...remarks];
  const label = overview.unchecked.length === 0 ? 'No problems' : 'No problems in what could be checked';
  return [{ label, iconPath: icon('pass') }, ...remarks];
}

function nothingFound(folder: Folder, { searched }: Overview): MemoryRow[] {
  const action = (label: string, command: string, iconId: string): MemoryRow => ({
    ...actionRow(folder, label, command),
    iconPath: icon(iconId, 'textLink.foreground'),
  });
  const offers = [
    action('Open the Example Project', 'openExample', 'play'),
    action('Add a Folder of Notes…', 'addMemoryFolder', 'new-folder'),
  ];
  return [
    remarkRow('This project has no agent memory yet'),
    ...(vscode.workspace.isTrusted ? offers : []),
    {
      id: `${folder.id} searched`,
      label: 'Where Nightjar looked',
      iconPath: icon('search'),
      collapsibleState: Expanded,
      children: () =>
        searched.map(({ what, shownPath }) => ({ label: what, description: shownPath, tooltip: shownPath })),
    },
  ];
}
