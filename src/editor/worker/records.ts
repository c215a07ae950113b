import { concealed } from '../../base/conceal';
import type { Project } from '../../project/project';
import { listDecisions, type Decision } from '../../state/decisions';

/** Newest first. */
export function acceptedProposals(project: Project): Promise<Decision[]> {
  return concealed(
    listDecisions(project)
      .filter(({ verdict }) => verdict === 'accepted')
      .reverse(),
  );
}
