import { NightjarError } from '../base/errors';
import type { Project } from '../project/project';
import { openProposals } from '../state/queue';
import { closeProposal, decide, type Outcome } from './outcome';
import { findOpen, isSameId } from './proposals';
import { transact } from './writer/transact';

export interface RejectOptions {
  /** Memory holds this already. It is counted apart. */
  duplicate?: boolean;
  reason?: string;
}

/** A rejected proposal is not made again until its lines change. */
export function reject(
  project: Project,
  ids: readonly string[] | 'all',
  { duplicate, reason }: RejectOptions = {},
): Promise<Outcome> {
  return decide(project, transaction => {
    const { queue } = transaction;
    const chosen = new Set(ids === 'all' ? openProposals(queue) : ids.map(id => findOpen(queue, id)));
    return [...chosen].map(queued => {
      closeProposal(transaction, queued, { verdict: duplicate ? 'duplicate' : 'rejected', reason });
      queue.rejected.push(queued);
      return { id: queued.id, title: queued.title, files: [] };
    });
  });
}

/** Records that an accepted proposal was wrong. Memory stays as it is; an `undo` after this does not reopen it. */
export function markInvalid(project: Project, id: string, reason?: string): Promise<Outcome['done'][number]> {
  return transact(project, ({ decisions }) => {
    const decision = decisions.findLast(({ id: decided, verdict }) => isSameId(decided, id) && verdict === 'accepted');
    if (!decision) throw new NightjarError(`No accepted proposal has the id ${id}.`);
    Object.assign(decision, { verdict: 'invalid', reason });
    return { id: decision.id, title: decision.title, files: [] };
  });
}
