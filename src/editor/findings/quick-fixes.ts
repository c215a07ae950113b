import * as vscode from 'vscode';
import type { FindingView } from '../../app/overview';
import { uniqueBy } from '../../base/collections';
import { NightjarError } from '../../base/errors';
import { excerpt } from '../../base/text';
import { openProposal } from '../review/ref';
import type { Folder } from '../session/folder';
import type { Session } from '../session/session';
import { rangeOf } from '../ui/places';
import { inert } from '../ui/text';
import { toDiagnostic } from './diagnostics';

interface Fix {
  title: string;
  /** Without `nightjar.`. It is run with the folder's id and the finding's key. */
  command: string;
}

const DISMISSALS: Fix[] = [
  { title: 'Dismiss for Me', command: 'dismissForMe' },
  { title: 'Dismiss for the Team', command: 'dismissForTeam' },
];
const NAME_LENGTH = 50;
const NO_FIX = 'No safe edit is known for this. Change the note by hand, or dismiss the finding.';
const PROPOSE: Fix = { title: 'Review a Fix…', command: 'proposeFix' };

const STILL_TRUE: Fix = { title: 'Still True', command: 'stillTrue' };

function fixesFor(rule: string): Fix[] {
  if (rule === 'changed-code')
    return [{ title: 'Show What Changed in the Code', command: 'showChangedCode' }, STILL_TRUE, PROPOSE];
  if (rule === 'spent' || rule.startsWith('stale-')) return [PROPOSE, STILL_TRUE];
  return rule === 'unreadable' ? [] : [PROPOSE];
}

export function registerQuickFixes(session: Session): vscode.Disposable[] {
  function provideCodeActions({ uri }: vscode.TextDocument, range: vscode.Range): vscode.CodeAction[] {
    const note = session.noteOf(uri);
    if (!note) return [];
    const { folder } = note;
    // Whole lines, so that the cursor need not be on the very word.
    const lines = new vscode.Range(range.start.line, 0, range.end.line, Number.MAX_SAFE_INTEGER);
    const nearby = (folder.overview?.findings ?? []).filter(
      ({ file, extent }) => file === note.file && rangeOf(extent).intersection(lines),
    );
    const atCursor = nearby.filter(({ extent }) => rangeOf(extent).intersection(range));
    const findings = uniqueBy(atCursor.length > 0 ? atCursor : nearby, ({ key }) => key);
    return findings.flatMap(finding => actionsFor(folder, finding, nameAmong(findings, finding)));
  }

  const providedCodeActionKinds = [vscode.CodeActionKind.QuickFix];
  return [
    vscode.languages.registerCodeActionsProvider(
      { scheme: 'file' },
      { provideCodeActions },
      { providedCodeActionKinds },
    ),
    findingCommand(session, 'proposeFix', async (folder, { key }) => {
      const options = { location: vscode.ProgressLocation.Window, title: 'Planning a fix' };
      const { proposals, why = NO_FIX } = await vscode.window.withProgress(options, () =>
        folder.api.findings.proposeFix(key),
      );
      if (!proposals[0]) throw new NightjarError(why);
      await openProposal(folder, proposals[0].id);
    }),
    ...(['dismissForMe', 'dismissForTeam'] as const).map(dismissal =>
      findingCommand(session, dismissal, async (folder, { key }) => {
        await folder.api.findings.dismiss([key], { team: dismissal === 'dismissForTeam' });
        await folder.refresh();
      }),
    ),
  ];
}

/** Registers the command of a `Fix`. */
export function findingCommand(
  session: Session,
  name: string,
  handler: (folder: Folder, finding: FindingView) => Promise<unknown>,
): vscode.Disposable {
  return session.command(name, (folderId: string, key: string) => {
    const folder = session.folder(folderId);
    const finding = folder.overview?.findings.find(candidate => candidate.key === key);
    if (!finding) throw new NightjarError('That finding is gone.');
    return handler(folder, finding);
  });
}

/** The first of its rule, its words and its message that tells a finding from the others. One alone needs no name. */
function nameAmong(findings: FindingView[], finding: FindingView): string | undefined {
  if (findings.length === 1) return undefined;
  const ofItsRule = findings.filter(({ rule }) => rule === finding.rule);
  if (ofItsRule.length === 1) return finding.rule;
  const wordsOf = ({ text }: FindingView): string => excerpt(text, NAME_LENGTH);
  const alike = ofItsRule.filter(other => wordsOf(other) === wordsOf(finding));
  return alike.length === 1 ? wordsOf(finding) : finding.message;
}

function actionsFor(folder: Folder, finding: FindingView, name: string | undefined): vscode.CodeAction[] {
  return [...fixesFor(finding.rule), ...DISMISSALS].map(fix => {
    const title = name === undefined ? fix.title : `${fix.title} (${inert(name)})`;
    const action = new vscode.CodeAction(title, vscode.CodeActionKind.QuickFix);
    action.diagnostics = [toDiagnostic(folder, finding)];
    action.isPreferred = fix === PROPOSE;
    action.command = { title, command: `nightjar.${fix.command}`, arguments: [folder.id, finding.key] };
    return action;
  });
}
