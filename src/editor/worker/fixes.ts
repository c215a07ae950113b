import { NightjarError } from '../../base/errors';
import { checkProject } from '../../checks/check';
import { planQuickFix } from '../../dream/tidy';
import type { Project } from '../../project/project';
import { enqueue } from '../../state/enqueue';

/** Queues what answers one finding, and returns the proposal's id. */
export async function proposeFix(project: Project, key: string): Promise<string> {
  const check = await checkProject(project);
  const finding = check.findings.find(candidate => candidate.key === key);
  if (!finding) throw new NightjarError('That finding is gone.');
  const { proposals, outcomes } = enqueue(project, planQuickFix(check, finding), {
    memory: check.snapshot.memory,
    mode: 'ask',
  });
  if (!proposals[0])
    throw new NightjarError(
      outcomes[0]?.why ?? 'No safe edit is known for this. Change the note by hand, or dismiss the finding.',
    );
  return proposals[0].id;
}
