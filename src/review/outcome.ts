/** What every decision has in common: it is one transaction, and proposals that waited for it join the review. */
import { NightjarError } from '../base/errors';
import { realTarget } from '../base/files';
import { isInside } from '../base/paths';
import type { Project } from '../project/project';
import type { Decision } from '../state/decisions';
import { admit, footprintOf, readQueue, withFolders, type Queued } from '../state/queue';
import { linesChangedBy } from '../state/weave-draft';
import { transact, WriteFailure } from './writer/transact';
import type { Transaction } from './writer/transaction';

export interface Outcome {
  /** `id` is a proposal's, or else the journal's. Either can be given to `undo`. */
  done: { id: string; title: string; files: string[] }[];
  /** These changed nothing. */
  failed: { id: string; title: string; why: string }[];
}

export type DoneOrFailed = Outcome['done' | 'failed'][number];

export async function decide(project: Project, plan: (transaction: Transaction) => DoneOrFailed[]): Promise<Outcome> {
  let steps: DoneOrFailed[] = [];
  try {
    await transact(project, transaction => {
      steps = plan(transaction);
      const { queue, weaves } = transaction;
      const others = queue.proposals.filter(queued => !awaitsReplanning(queued));
      queue.proposals = [...admit(weaves, others), ...queue.proposals.filter(awaitsReplanning)];
    });
  } catch (error) {
    if (!(error instanceof WriteFailure)) throw error;
    return { done: [], failed: steps.map(({ id, title }) => ({ id, title, why: error.message })) };
  }
  return { done: steps.filter(step => 'files' in step), failed: steps.filter(step => 'why' in step) };
}

/** For callers with one thing to do. */
export function onlyResult({ done: [done], failed: [failed] }: Outcome): Outcome['done'][number] {
  if (!done) throw new NightjarError(failed?.why ?? 'There was nothing to change.');
  return done;
}

/** A reflected proposal joins the review as it is. A tidy one was planned around the proposal that it waits for. */
const awaitsReplanning = ({ waits, phase }: Queued): boolean => waits && phase === 'tidy';

/** If a tidy proposal no longer has to wait: the project, with the added folders that the waiting ones are about. */
export function projectToReplan(project: Project): Project | undefined {
  const { queue, weaves } = readQueue(project);
  const waiting = queue.proposals.filter(awaitsReplanning);
  if (waiting.length === 0) return undefined;
  const admitted = admit(weaves, queue.proposals);
  const stillWaiting = new Set(admitted.flatMap(({ id, waits }) => (waits ? id : [])));
  if (waiting.every(({ id }) => stillWaiting.has(id))) return undefined;

  const files = waiting.flatMap(queued => footprintOf(queued).edits.map(({ file }) => file));
  const folders = queue.folders.filter(folder => files.some(file => isInside(realTarget(folder), realTarget(file))));
  return withFolders(project, folders);
}

/** Takes the proposal out of the queue and remembers the verdict. */
export function closeProposal(
  { project, queue, decisions, weaves }: Transaction,
  queued: Queued,
  { verdict, reason }: Pick<Decision, 'verdict' | 'reason'>,
  edits = footprintOf(queued).edits,
): void {
  const { id, subject, phase, kind, title, findings } = queued;
  const text = edits.flatMap(({ file, shows }) => weaves.textsOf(file, shows)).join('\n');
  queue.proposals = queue.proposals.filter(other => other !== queued);
  const at = project.surroundings.now().toISOString();
  const lines = verdict === 'accepted' ? undefined : linesChangedBy(weaves, queued);
  decisions.push({ id, subject, phase, kind, title, text, findings, lines, verdict, reason, at });
}
