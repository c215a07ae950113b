/** A tree row takes a colour and a badge only from its resource, so each look is a resource. */
import * as vscode from 'vscode';
import { plural } from '../../base/text';

const SCHEME = 'nightjar-row';

interface Style {
  problems: number;
  unloaded?: boolean;
}

export function rowStyle({ problems, unloaded = false }: Style): vscode.Uri {
  return vscode.Uri.from({ scheme: SCHEME, path: '/', query: JSON.stringify({ problems, unloaded }) });
}

export function registerRowStyles(): vscode.Disposable {
  return vscode.window.registerFileDecorationProvider({
    provideFileDecoration({ scheme, query }) {
      if (scheme !== SCHEME) return undefined;
      const { problems, unloaded } = JSON.parse(query) as Style;
      const color = unloaded ? new vscode.ThemeColor('nightjar.unloadedForeground') : undefined;
      if (problems === 0) return color && { color };
      // A badge holds two characters.
      return { color, badge: problems > 99 ? '…' : String(problems), tooltip: plural(problems, 'problem') };
    },
  });
}
