import * as vscode from 'vscode';

/** A tree item that knows its children. Context-menu commands receive the row, so `subject` tells them what it shows. */
export interface Row<Subject = undefined> extends vscode.TreeItem {
  label: string;
  description?: string;
  subject?: Subject;
  children?: () => Row<Subject>[];
}

export const { Collapsed, Expanded } = vscode.TreeItemCollapsibleState;

export const icon = (id: string, color?: string): vscode.ThemeIcon =>
  new vscode.ThemeIcon(id, color === undefined ? undefined : new vscode.ThemeColor(color));

/** A view of rows that are built afresh on each `refresh`, and only as far as they are unfolded. */
export class RowTree<Subject = undefined> implements vscode.Disposable {
  readonly view: vscode.TreeView<Row<Subject>>;
  private readonly changed = new vscode.EventEmitter<undefined>();

  constructor(
    viewId: string,
    roots: () => Row<Subject>[],
    options: { canSelectMany?: boolean; showCollapseAll?: boolean } = {},
  ) {
    const parents = new WeakMap<Row<Subject>, Row<Subject> | undefined>();
    const treeDataProvider: vscode.TreeDataProvider<Row<Subject>> = {
      onDidChangeTreeData: this.changed.event,
      getParent: row => parents.get(row),
      getChildren(parent) {
        const rows = parent ? (parent.children?.() ?? []) : roots();
        for (const row of rows) parents.set(row, parent);
        return rows;
      },
      getTreeItem: row => ({
        collapsibleState: row.children && Collapsed,
        // Without this, a screen reader reads the tooltip in place of the row.
        accessibilityInformation: { label: [row.label, row.description].filter(Boolean).join(', ') },
        ...row,
      }),
    };
    this.view = vscode.window.createTreeView(viewId, { ...options, treeDataProvider });
  }

  refresh(): void {
    this.changed.fire(undefined);
  }

  dispose(): void {
    this.view.dispose();
    this.changed.dispose();
  }
}
