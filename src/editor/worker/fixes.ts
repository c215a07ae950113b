import { NightjarError } from '../../base/errors';
import { quickFix } from '../../dream/retidy';
import type { Project } from '../../project/project';

const NO_FIX = 'No safe edit is known for this. Change the note by hand, or dismiss the finding.';

/** Queues what answers one finding, and returns the proposal's id. */
export async function proposeFix(project: Project, key: string): Promise<string> {
  const { proposals, outcomes } = await quickFix(project, key);
  if (!proposals[0]) throw new NightjarError(outcomes[0]?.why ?? NO_FIX);
  return proposals[0].id;
}
