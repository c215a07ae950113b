/** Every project's memory on this machine. */
import path from 'node:path';
import * as vscode from 'vscode';
import { describeBudget } from '../../app/data';
import type { ProjectSummary } from '../../app/stores';
import { dayOf } from '../../base/dates';
import { isInside } from '../../base/paths';
import { plural } from '../../base/text';
import type { Session } from '../session/session';
import { dotted, inert } from '../ui/text';
import { icon } from '../ui/tree';
import { strandedIn } from './notices';

/** Where a project's folder is not known, the end of its slug says most. */
const SLUG_TAIL = 24;

interface Action extends vscode.QuickPickItem {
  run: [command: string, ...args: unknown[]];
}

export function registerProjects(session: Session): vscode.Disposable[] {
  /** The command that proposes to merge this memory into an open project that it belongs to. */
  function mergeOf({ dir }: ProjectSummary): Action['run'] | undefined {
    return session.folders.flatMap(folder =>
      strandedIn(folder)
        .filter(({ file }) => isInside(dir, file))
        .map(({ key }): Action['run'] => ['nightjar.proposeFix', folder.id, key]),
    )[0];
  }

  function actionsFor(project: ProjectSummary): Action[] {
    const { folder, dir, gone, current, index } = project;
    const inNewWindow = (target: string): Action['run'] => [
      'vscode.openFolder',
      vscode.Uri.file(target),
      { forceNewWindow: true },
    ];
    const actions: [string, Action['run'] | false | undefined][] = [
      ['$(git-merge) Review a Merge into This Project', mergeOf(project)],
      ['$(note) Open Its Index', index && ['vscode.open', vscode.Uri.file(index.file)]],
      ['$(empty-window) Open the Project', folder !== undefined && !gone && !current && inNewWindow(folder)],
      ['$(folder) Open Its Memory Folder', inNewWindow(dir)],
    ];
    return actions.flatMap(([label, run]) => (run ? { label, run } : []));
  }

  async function showProjects(): Promise<void> {
    const [folder] = session.folders;
    const { projects } = await (folder ?? session).api.stores.listProjects();
    if (projects.length === 0) return void vscode.window.showInformationMessage('No project has auto memory yet.');
    const picked = await vscode.window.showQuickPick(
      projects.map(project => itemOf(project, mergeOf(project) !== undefined)),
      { title: 'Memory of All Projects', placeHolder: 'The most recently written first', matchOnDetail: true },
    );
    const action = picked && (await vscode.window.showQuickPick(actionsFor(picked.project), { title: picked.label }));
    if (action) await vscode.commands.executeCommand(...action.run);
  }

  return [session.command('showProjects', showProjects)];
}

function itemOf(
  project: ProjectSummary,

  isStranded: boolean,
): vscode.QuickPickItem & { project: ProjectSummary } {
  const { folder, dir, gone, current, notes, index, modified } = project;
  const standing = isStranded ? 'left behind by this project' : gone ? 'its folder is gone' : current && 'this project';
  return {
    project,
    label: inert(
      folder === undefined ? `…${path.basename(path.dirname(dir)).slice(-SLUG_TAIL)}` : path.basename(folder),
    ),
    description: dotted(
      standing,
      index?.limitedBy ? 'over budget' : undefined,
      index ? describeBudget(index) : 'no index',
    ),
    detail: inert(dotted(plural(notes, 'note'), `written ${dayOf(modified)}`, folder ?? dir)),
    iconPath: icon(gone ? 'debug-disconnect' : index?.limitedBy ? 'warning' : 'database'),
  };
}
