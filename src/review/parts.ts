/** Taking a part of a proposal. */
import { NightjarError } from '../base/errors';
import { checkProject } from '../checks/check';
import { lapsedTest, planPart } from '../checks/plan';
import type { Project } from '../project/project';
import { requireHistory } from '../snapshot/coverage';
import { enqueue } from '../state/enqueue';
import { obstacleOf, readQueue, withFolders } from '../state/queue';
import { findOpen } from './proposals';

/**
 * Puts two proposals in its place, one of these parts (counted from 1) and one of the rest, and gives their ids in that order.
 * Both are planned anew, since what an edit leaves of a list or a section depends on the others.
 */
export async function splitOff(project: Project, id: string, numbers: readonly number[]): Promise<string[]> {
  const { queue, weaves } = readQueue(project);
  const queued = findOpen(queue, id);
  const { parts = [{ findings: queued.findings }] } = queued;
  const stray = numbers.find(number => !parts[number - 1]);
  if (stray !== undefined) throw new NightjarError(`${queued.id} has no part ${stray}. It has ${parts.length}.`);
  if (new Set(numbers).size === parts.length) return [queued.id];

  const whole = withFolders(project, queue.folders);
  const check = await checkProject(whole);
  requireHistory(check.snapshot);
  if (obstacleOf(weaves, queued) !== undefined || lapsedTest(check)(queued))
    throw new NightjarError(`${queued.id} is outdated. Dream again.`);
  const chosen = numbers.flatMap(number => parts[number - 1]?.findings ?? []);
  const [draft, other] = planPart(check, chosen);
  if (!draft || other || chosen.some(key => !draft.findings.includes(key)))
    throw new NightjarError('That part cannot be taken without the others, since it would leave lines adrift.');
  const rest = planPart(
    check,
    queued.findings.filter(key => !chosen.includes(key)),
  );
  const { memory } = check.snapshot;
  const { outcomes } = enqueue(whole, [draft, ...rest], {
    memory,
    mode: 'ask',
    hasLapsed: each => each.id === queued.id,
  });
  return outcomes.map(each => each.id);
}
