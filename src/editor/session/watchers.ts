import * as vscode from 'vscode';
import type { Watch } from '../worker/watches';

/** File watchers, inside or outside the workspace, that follow a changing list of places. */
export class Watchers implements vscode.Disposable {
  private readonly active = new Map<string, vscode.Disposable>();

  constructor(private readonly onChange: (uri: vscode.Uri, cameOrWent: boolean) => void) {}

  watch(wanted: readonly Watch[]): void {
    const byKey = new Map(wanted.map(watch => [`${watch.dir}\0${watch.glob}`, watch]));
    for (const [key, watcher] of this.active) {
      if (byKey.has(key)) continue;
      watcher.dispose();
      this.active.delete(key);
    }
    for (const [key, watch] of byKey) {
      if (!this.active.has(key)) this.active.set(key, this.start(watch));
    }
  }

  dispose(): void {
    this.watch([]);
  }

  private start({ dir, glob }: Watch): vscode.Disposable {
    const watcher = vscode.workspace.createFileSystemWatcher(new vscode.RelativePattern(vscode.Uri.file(dir), glob));
    watcher.onDidCreate(uri => this.onChange(uri, true));
    watcher.onDidChange(uri => this.onChange(uri, false));
    watcher.onDidDelete(uri => this.onChange(uri, true));
    return watcher;
  }
}
