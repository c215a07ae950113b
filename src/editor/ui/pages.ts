import * as vscode from 'vscode';

export const PAGE_SCHEME = 'nightjar-page';

/** Read-only documents made of text that no file holds. */
export class Pages implements vscode.Disposable {
  private readonly texts = new Map<string, string>();
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  private readonly subscriptions = vscode.Disposable.from(
    this.changed,
    vscode.workspace.registerTextDocumentContentProvider(PAGE_SCHEME, {
      onDidChange: this.changed.event,
      provideTextDocumentContent: uri => this.texts.get(uri.toString()),
    }),
  );

  /** `name` is the tab's title and chooses the language. `key` tells apart pages of one name. */
  put(name: string, text: string, key = ''): vscode.Uri {
    const uri = vscode.Uri.from({ scheme: PAGE_SCHEME, path: `/${name}`, query: key });
    this.texts.set(uri.toString(), text);
    this.changed.fire(uri);
    return uri;
  }

  dispose(): void {
    this.subscriptions.dispose();
  }
}
