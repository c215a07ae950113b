/** One run of verifying, and what it found. */
import * as vscode from 'vscode';
import { describeFound } from '../../app/data';
import type { ModelChoice } from '../../app/settings';
import type { Confirm } from '../../app/types';
import type { Verified, VerifyScope } from '../../app/verify';
import { plural } from '../../base/text';
import { confirmSending, withModel } from '../dream/access';
import { reviewButton, tell, tellFailure, type Buttons } from '../dream/outcome';
import type { Folder } from '../session/folder';
import type { Session } from '../session/session';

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
    declined = !(await confirmSending({ ...notice, lines: [...notice.lines, ...(isNew ? [KEPT] : [])] }));
    return !declined;
  };
  const result = await withModel(session, model, { attended: true }, (access, send) =>
    folder.withProgress('Verifying').verify.verifyNow({ ...scope, model: access ?? {} }, confirm, send),
  ).catch((error: unknown) => {
    throw declined ? new vscode.CancellationError() : error;
  });
  const { failure, usage, due } = result;
  if (isNew && usage && failure === undefined) await session.api.settings.chooseModel(model);
  await folder.refresh();
  if (failure !== undefined) void session.guard(() => tellFailure(failure, model.backEnd));
  if (failure !== undefined && folder.proposals.length === 0) return;
  if (!usage && due === 0) return void vscode.window.showInformationMessage('Nothing here waits for a verdict.');
  report(session, folder, result, { 'Go On': () => verifyWith(session, folder, scope, { model, isNew: false }) });
}

/** `goOn` is offered while entries wait. */
export function report(session: Session, folder: Folder, result: Verified, goOn: Buttons): void {
  const { due, dropped } = result;
  const sentences = [
    ...describeFound(result),
    dropped.length > 0 && `The gate dropped ${plural(dropped.length, 'verdict')}.`,
    due > 0 && `${plural(due, 'entry waits', 'entries wait')}.`,
  ];
  void session.guard(() => tell(sentences, { ...(due > 0 && goOn), ...reviewButton([folder]) }));
}
