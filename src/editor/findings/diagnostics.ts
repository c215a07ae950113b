import * as vscode from 'vscode';
import type { FindingView } from '../../app/overview';
import { groupBy } from '../../base/collections';
import type { Folder } from '../session/folder';
import type { Session } from '../session/session';
import { rangeOf, startOfLine } from '../ui/places';
import { commandUri } from '../ui/text';
import { SEVERITIES } from '../ui/tree';

export function registerDiagnostics(session: Session): vscode.Disposable[] {
  const collection = vscode.languages.createDiagnosticCollection('nightjar');

  function update(): void {
    const byFile = new Map<string, [vscode.Uri, vscode.Diagnostic[]]>();
    // Backwards, so that of several folders that share a note, the first speaks for it.
    for (const folder of session.folders.toReversed()) {
      for (const [file, findings] of groupBy(folder.overview?.findings ?? [], ({ file }) => file)) {
        byFile.set(file, [folder.uriOf(file), findings.map(finding => toDiagnostic(folder, finding))]);
      }
    }
    // One call clears and sets, so nothing flickers.
    const cleared = [...collection].map(([uri]): [vscode.Uri, undefined] => [uri, undefined]);
    collection.set([...cleared, ...byFile.values()]);
  }

  function explain(rule: string): Thenable<unknown> {
    const page = vscode.Uri.joinPath(session.extension.extensionUri, 'docs', 'rules', `${rule}.md`);
    return vscode.commands.executeCommand('markdown.showPreviewToSide', page);
  }

  return [collection, session.onDidChange(update), session.command('explainRule', explain)];
}

export function toDiagnostic(folder: Folder, finding: FindingView): vscode.Diagnostic {
  const { rule, message, severity, extent, relatedLines, citedLines } = finding;
  const diagnostic = new vscode.Diagnostic(rangeOf(extent), message, SEVERITIES[severity].level);
  diagnostic.source = 'Nightjar';
  diagnostic.code = { value: rule, target: commandUri('nightjar.explainRule', rule) };
  diagnostic.relatedInformation = [...citedLines, ...relatedLines].map(({ file, line, quote }) => ({
    location: new vscode.Location(folder.uriOf(file), startOfLine(line)),
    message: quote,
  }));
  return diagnostic;
}
