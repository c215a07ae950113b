import * as vscode from 'vscode';
import type { Watch } from '../../app/overview/watches';

/** VS Code keeps a watcher that is given up and asked for again in one go, even if its folder is gone. */
const RESTART_MS = 500;

/** File watchers, inside or outside the workspace, that follow a changing list of places. */
export class Watchers implements vscode.Disposable {
  private readonly active = new Map<string, vscode.Disposable & Pick<Watch, 'identity'>>();

  constructor(private readonly onChange: (uri: vscode.Uri, cameOrWent: boolean) => void) {}

  get isIdle(): boolean {
    return this.active.size === 0;
  }

  /** Returns whether any place is new. */
  watch(wanted: readonly Watch[]): boolean {
    const byKey = new Map(wanted.map(watch => [`${watch.dir}\0${watch.glob}`, watch]));
    const replaced = new Set<string>();
    for (const [key, watcher] of this.active) {
      const watch = byKey.get(key);
      if (watch && watch.identity === watcher.identity) continue;
      if (watch) replaced.add(key);
      watcher.dispose();
      this.active.delete(key);
    }
    const added = [...byKey].filter(([key]) => !this.active.has(key));
    for (const [key, watch] of added) {
      const watcher = replaced.has(key) ? this.startLater(watch) : this.start(watch);
      this.active.set(key, { identity: watch.identity, dispose: () => void watcher.dispose() });
    }
    return added.length > 0;
  }

  dispose(): void {
    this.watch([]);
  }

  private startLater(watch: Watch): vscode.Disposable {
    let watcher: vscode.Disposable | undefined;
    const timer = setTimeout(() => (watcher = this.start(watch)), RESTART_MS);
    return new vscode.Disposable(() => {
      clearTimeout(timer);
      watcher?.dispose();
    });
  }

  private start({ dir, glob }: Watch): vscode.Disposable {
    const watcher = vscode.workspace.createFileSystemWatcher(new vscode.RelativePattern(vscode.Uri.file(dir), glob));
    watcher.onDidCreate(uri => this.onChange(uri, true));
    watcher.onDidChange(uri => this.onChange(uri, false));
    watcher.onDidDelete(uri => this.onChange(uri, true));
    return watcher;
  }
}
