/** From a note to the code: a path or symbol is a link, and Go to Definition follows it from the keyboard. */
import * as vscode from 'vscode';
import type { Target } from '../../anchors/types';
import type { Folder } from '../session/folder';
import type { Session } from '../session/session';
import { startOfLine } from '../ui/places';
import { commandUri } from '../ui/text';
import { anchorsIn } from './in-note';

const NOTES = { scheme: 'file', pattern: '**/*.{md,MD}' };

export function registerLinks(session: Session): vscode.Disposable[] {
  function provideDocumentLinks(document: vscode.TextDocument): vscode.DocumentLink[] {
    return anchorsIn(session, document).flatMap(({ folder, range, anchor: { target } }) =>
      target ? { range, ...linkTo(folder, target) } : [],
    );
  }

  function provideDefinition(document: vscode.TextDocument, position: vscode.Position): vscode.LocationLink[] {
    return anchorsIn(session, document).flatMap(({ folder, range, anchor: { target } }) => {
      if (!target || target.isFolder || !range.contains(position)) return [];
      const targetRange = startOfLine(target.line ?? 1);
      return { originSelectionRange: range, targetUri: folder.uriOf(target.file), targetRange };
    });
  }

  // A link provider has no change event. The editor asks again only when a provider comes or goes.
  let links: vscode.Disposable | undefined;
  function renewLinks(): void {
    links?.dispose();
    links = vscode.languages.registerDocumentLinkProvider(NOTES, { provideDocumentLinks });
  }

  return [
    { dispose: () => void links?.dispose() },
    session.onDidChange(renewLinks),
    vscode.languages.registerDefinitionProvider(NOTES, { provideDefinition }),
    session.command('revealFolder', (folderId: string, dir: string) =>
      vscode.commands.executeCommand('revealInExplorer', session.folder(folderId).uriOf(dir)),
    ),
  ];
}

function linkTo(folder: Folder, { file, isFolder, line }: Target): Omit<vscode.DocumentLink, 'range'> {
  const uri = folder.uriOf(file);
  const name = vscode.workspace.asRelativePath(uri);
  if (isFolder) return { target: commandUri('nightjar.revealFolder', folder.id, file), tooltip: `Reveal ${name}` };
  if (line === undefined) return { target: uri, tooltip: `Open ${name}` };
  return { target: uri.with({ fragment: `L${line}` }), tooltip: `Open ${name}:${line}` };
}
