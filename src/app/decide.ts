/** Decisions. After each, tidy plans again if a proposal waited for it, and those that now fit join the review. */
import type { Project } from '../project/project';
import { acceptBulk, accept as acceptOnly, applyDraft as applyOnly } from '../review/accept';
import { projectToReplan, type Outcome } from '../review/outcome';
import { reject as rejectOnly } from '../review/reject';
import { undo as undoOnly } from '../review/undo';

/** Tidy settles well before this. The limit only keeps two planners that disagree from going on for ever. */
const MAX_ROUNDS = 8;

export const accept = replanning(acceptOnly);
export const applyDraft = replanning(applyOnly);
export const reject = replanning(rejectOnly);
export const undo = replanning(undoOnly);

/** Accepts every mechanical proposal, also those that join because of that. One undo takes it all back. */
export async function acceptMechanical(project: Project): Promise<Outcome> {
  const group = crypto.randomUUID();
  const all: Outcome = { done: [], failed: [] };
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const tried = new Set([...all.done, ...all.failed].map(({ id }) => id));
    const { done, failed } = await replanning(acceptBulk)(project, group, tried);
    if (done.length + failed.length === 0) break;
    all.done.push(...done);
    all.failed.push(...failed);
  }
  return all;
}

type Decide<Args extends unknown[], Result> = (project: Project, ...args: Args) => Promise<Result>;

function replanning<Args extends unknown[], Result>(decide: Decide<Args, Result>): Decide<Args, Result> {
  return async (project, ...args) => {
    const result = await decide(project, ...args);
    const toPlan = projectToReplan(project);
    // Most decisions free nothing, and need not load the rules.
    if (toPlan) await (await import('../dream/retidy')).retidy(toPlan);
    return result;
  };
}
