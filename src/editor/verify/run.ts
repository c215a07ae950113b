/** One run of verifying, and what it found. */
import * as vscode from 'vscode';
import { describeFound, describeStanding } from '../../app/data';
import type { ModelChoice } from '../../app/settings';
import type { Confirm } from '../../app/types';
import type { Verified, VerifyScope } from '../../app/verify';
import { capitalized, plural } from '../../base/text';
import { confirmSending, withModel } from '../dream/access';
import { reviewButton, tell, tellFailure, type Buttons } from '../dream/outcome';
import { branchesOf } from '../notes/target';
import type { Folder } from '../session/folder';
import type { Session } from '../session/session';
import { showText } from '../ui/pages';

const KEPT = 'Later dreams use this model too.';

/** A model that `isNew` goes into the settings only once the person has agreed and it has worked. */
export async function verifyWith(
  session: Session,
  folder: Folder,
  scope: VerifyScope,
  { model, isNew }: { model: ModelChoice; isNew: boolean },
): Promise<void> {
  let declined = false;
  const confirm: Confirm = async notice => {
    const kept = isNew ? [KEPT] : [];
    const [lines, brief] = [[...notice.lines, ...kept], notice.brief?.concat(kept)];
    declined = !(await confirmSending({ ...notice, lines, brief }));
    return !declined;
  };
  const stop = new AbortController();
  const api = folder.withProgress('Verifying', () => stop.abort());
  const result = await withModel(session, model, { attended: true }, (access, send) =>
    api.verify.verifyNow({ ...scope, model: access ?? {} }, confirm, send),
  ).catch((error: unknown) => {
    throw declined ? new vscode.CancellationError() : error;
  });
  const { usage, due } = result;
  const failure = stop.signal.aborted ? undefined : result.failure;
  const isKept = isNew && usage !== undefined && result.failure === undefined;
  if (isKept) await session.api.settings.chooseModel(model);
  await folder.refresh();
  const goOn = (): Promise<void> => verifyWith(session, folder, scope, { model, isNew: isNew && !isKept });
  if (failure !== undefined) void session.guard(() => tellFailure(failure, model.backEnd, goOn));
  if (failure !== undefined && folder.proposals.length === 0) return;
  if (!usage && due === 0) return void vscode.window.showInformationMessage('Nothing here waits for a verdict.');
  report(session, folder, scope, result, { 'Go On': goOn });
}

/** `goOn` is offered while entries wait. */
export function report(session: Session, folder: Folder, scope: VerifyScope, result: Verified, goOn: Buttons): void {
  const { due, dropped } = result;
  const verdict = due === 0 ? verdictOn(folder, scope) : undefined;
  const sentences = [
    ...(verdict === undefined ? describeFound(result) : [verdict]),
    dropped.length > 0 && `The gate dropped ${plural(dropped.length, 'verdict')}.`,
    due > 0 && `${plural(due, 'entry waits', 'entries wait')}.`,
  ];
  const reasons = dropped.map(({ file, line, why }) => `${file}:${line}  ${why}\n`).join('');
  const showWhy = { 'Show Why': () => showText(session, 'Dropped at the Gate', reasons, folder.id) };
  const buttons = { ...(due > 0 && goOn), ...reviewButton([folder]), ...(dropped.length > 0 && showWhy) };
  void session.guard(() => tell(sentences, buttons));
}

/** Whoever asked about one entry wants its verdict, not the project's tally. */
function verdictOn(folder: Folder, { entry }: VerifyScope): string | undefined {
  if (!entry) return undefined;
  const { standing, why = '' } =
    branchesOf(folder, entry.file).find(each => each.standing && each.line === entry.line) ?? {};
  return standing && `${capitalized(describeStanding(standing))}. ${why}`.trim();
}
