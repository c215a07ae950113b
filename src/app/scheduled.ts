/** A dream that nobody started. Unlike any other, it may accept what the user's settings allow. */
import { dream, type DreamOptions, type DreamResult } from '../dream/dream';
import { dueState } from '../dream/due';
import { DreamRunning, isDreaming } from '../dream/runs';
import type { Project } from '../project/project';
import type { Outcome } from '../review/outcome';
import { listProposals } from '../review/proposals';
import { readSettings } from '../state/user-settings';
import { accept } from './decide';

export type ScheduledDream =
  | { ran: false; why: string }
  /** `proposals` are those left for a person. */
  | ({ ran: true; accepted: Outcome['done'] } & DreamResult);

/** The model is used only if the user has switched the model on for scheduled dreams. */
export async function dreamIfDue(
  project: Project,
  { signal, ...model }: Pick<DreamOptions, 'askModel' | 'verifier' | 'signal'> = {},
): Promise<ScheduledDream> {
  const { schedule } = readSettings(project.surroundings);
  if (isDreaming(project)) return { ran: false, why: 'Another dream is running.' };
  const { due, why } = await dueState(project);
  if (!due) return { ran: false, why };

  let result: DreamResult;
  try {
    result = await dream(project, { scheduled: true, signal, ...(schedule.useModel && model) });
  } catch (error) {
    if (error instanceof DreamRunning) return { ran: false, why: 'Another dream is running.' };
    throw error;
  }
  const unattended = result.proposals.filter(({ bulk, kind }) => bulk && schedule.accept.includes(kind));
  if (unattended.length === 0) return { ran: true, accepted: [], ...result };
  const { done } = await accept(
    project,
    unattended.map(({ id }) => id),
  );
  return { ran: true, accepted: done, ...result, proposals: listProposals(project) };
}
