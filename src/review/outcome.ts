/** What every decision has in common: it is one transaction, and proposals that waited for it join the review. */
import { NightjarError } from '../base/errors';
import type { Project } from '../project/project';
import type { Decision } from '../state/decisions';
import { admit, footprintOf, type Queued } from '../state/queue';
import { transact } from './writer/transact';
import type { Transaction } from './writer/transaction';

export interface Outcome {
  /** `id` is a proposal's, or else the journal's. Either can be given to `undo`. */
  done: { id: string; title: string; files: string[] }[];
  /** These changed nothing. */
  failed: { id: string; title: string; why: string }[];
}

export type Step = Outcome['done' | 'failed'][number];

export async function decide(project: Project, plan: (transaction: Transaction) => Step[]): Promise<Outcome> {
  const steps = await transact(project, transaction => {
    const planned = plan(transaction);
    transaction.queue.proposals = admit(transaction.loom, transaction.queue.proposals);
    return planned;
  });
  return { done: steps.filter(step => 'files' in step), failed: steps.filter(step => 'why' in step) };
}

/** For callers with one thing to do. */
export function onlyResult({ done: [done], failed: [failed] }: Outcome): Outcome['done'][number] {
  if (!done) throw new NightjarError(failed?.why ?? 'There was nothing to change.');
  return done;
}

/** Takes the proposal out of the queue and remembers the verdict. */
export function closeProposal(
  { project, queue, decisions, loom }: Transaction,
  queued: Queued,
  { verdict, reason }: Pick<Decision, 'verdict' | 'reason'>,
  edits = footprintOf(queued).edits,
): void {
  const { id, subject, phase, kind, title } = queued;
  const text = edits.flatMap(({ file, shows }) => loom.textsOf(file, shows)).join('\n');
  queue.proposals = queue.proposals.filter(other => other !== queued);
  decisions.push({
    id,
    subject,
    phase,
    kind,
    title,
    text,
    verdict,
    reason,
    at: project.surroundings.now().toISOString(),
  });
}
