/** Which proposals have lost their evidence. Asking changes nothing, so one is current again once that is back. */
import type { CheckResult } from '../checks/check';
import type { Project } from '../project/project';
import { withFolders, type Queue, type Queued } from '../state/queue';

/** Checks memory afresh if any of them rests on other files. `onCheck` may refuse that check. */
export async function lapsedAmong(
  project: Project,
  { folders }: Queue,
  proposals: readonly Queued[],
  onCheck?: (check: CheckResult) => void,
): Promise<Set<string>> {
  if (!proposals.some(({ grounds }) => grounds)) return new Set();
  const [{ checkProject }, { lapsedIds }] = await Promise.all([import('../checks/check'), import('../checks/plan')]);
  const check = await checkProject(withFolders(project, folders));
  onCheck?.(check);
  return lapsedIds(check, proposals);
}
