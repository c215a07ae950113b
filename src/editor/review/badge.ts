import type * as vscode from 'vscode';
import { plural } from '../../base/text';
import type { Session } from '../session/session';
import type { Reviewer } from './reviewer';

const SEEN = 'seenProposals';

/** Counts the proposals that arrived while the view was out of sight, as those of a scheduled dream do. */
export function registerBadge(
  session: Session,
  reviewer: Reviewer,
  view: vscode.TreeView<unknown>,
): vscode.Disposable[] {
  const { workspaceState } = session.extension;

  function update(): void {
    const open = reviewer.list().map(({ ref }) => ref.id);
    const seen = new Set(workspaceState.get<string[]>(SEEN));
    const unseen = open.filter(id => !seen.has(id)).length;
    if (view.visible && unseen > 0) void workspaceState.update(SEEN, open);
    const value = view.visible ? 0 : unseen;
    view.badge = value > 0 ? { value, tooltip: plural(value, 'new proposal') } : undefined;
  }

  return [session.onDidChangeProposals(update), view.onDidChangeVisibility(update)];
}
