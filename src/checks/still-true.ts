/** What a person can do about a doubt: see how the code has changed, and say that the entry holds. */
import { confirm } from '../anchors/confirmations';
import type { Anchor, CommitRef } from '../anchors/types';
import { holds, overlap } from '../memory/places';
import type { Place } from '../memory/types';
import type { Project } from '../project/project';
import { readBlobs } from '../repo/blobs';
import { changedCode } from '../rules/changed-code';
import { recordStillTrue } from '../verify/by-person';
import { statementsOf } from '../verify/statements';
import { gatherVerdicts } from '../verify/verdicts';
import { checkProject, subjectOf, type CheckResult } from './check';
import { contextOf } from './verification';

export interface OldCode {
  /** Absolute. */
  file: string;
  /** The whole file when the entry was written, and the commit that made it so. */
  text: string;
  commit: CommitRef;
  /** Of the symbol, in today's file. */
  line?: number;
}

/** Nothing if there is no such finding any more. */
export async function codeAsItWas(project: Project, findingKey: string): Promise<OldCode | undefined> {
  const check = await checkProject(project);
  const { target, rewritten } = subjectOf(check, changedCode, findingKey) ?? {};
  if (!target || !rewritten) return undefined;
  const text = (await readBlobs(check.snapshot.repo, [rewritten.baseBlob])).get(rewritten.baseBlob);
  return text === undefined ? undefined : { file: target.file, text, commit: rewritten.base, line: target.line };
}

/** Silences a finding that doubts an entry, until its code changes again. False if there is no such finding any more. */
export async function markStillTrue(project: Project, findingKey: string): Promise<boolean> {
  const check = await checkProject(project);
  const { rule, finding } = check.detections.find(each => each.finding.key === findingKey) ?? {};
  if (!finding || !(rule?.doubtsEntry ?? rule?.gather === gatherVerdicts)) return false;
  await markEntryTrue(check, finding);
  return true;
}

/** False if no entry stands there. */
export async function markEntryTrue(
  check: CheckResult,
  at: Pick<Place, 'file' | 'line'> & Partial<Place>,
): Promise<boolean> {
  const { snapshot, detections } = check;
  const found = snapshot.notes.get(at.file);
  const lines = { line: at.line, endLine: at.endLine ?? at.line };
  const statements = found ? statementsOf(found).filter(each => overlap(each, lines)) : [];
  // Rewritten code is confirmed as a whole, so that any further change to it brings the hint back.
  const rewritten = detections.filter(
    ({ rule, finding }) =>
      rule === changedCode && finding.file === at.file && [lines, ...statements].some(each => holds(each, finding)),
  );
  for (const { subject } of rewritten) confirm(snapshot.project, subject as Anchor);
  if (statements.length > 0)
    await recordStillTrue(
      await contextOf(check),
      statements,
      rewritten.map(({ finding }) => finding.key),
    );
  return statements.length + rewritten.length > 0;
}
