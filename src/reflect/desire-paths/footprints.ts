/** Which files each successful session read on its way to an edit. A transcript is read again only when it has grown. */
import * as v from 'valibot';
import { groupBy, uniqueBy } from '../../base/collections';
import { ifPossible } from '../../base/errors';
import { isInside, relativePosix } from '../../base/paths';
import type { Project } from '../../project/project';
import { readStored, writeStored, type StoredFile } from '../../project/stored';
import { conductOf, type PastCall } from '../../transcripts/conduct';
import { mainAgentSessions } from '../../transcripts/sessions';
import type { Session } from '../../agents/session';

/** The first reading of a file, relative to the checkout. */
const Step = v.object({ path: v.string(), line: v.number(), callId: v.string() });
type Step = v.InferOutput<typeof Step>;

export interface Footprint {
  session: Session;
  steps: Step[];
}

const Known = v.record(v.string(), v.object({ revision: v.string(), steps: v.array(Step) }));
type Known = v.InferOutput<typeof Known>;
const FOOTPRINTS: StoredFile<Known> = { name: 'cache/footprints.json', version: 1, schema: Known, empty: () => ({}) };

/** Habits change, and older sessions say less about today's code. */
const LAST_SESSIONS = 50;

/** Oldest first. What a fork has from its source counts for the source alone. */
export async function gatherFootprints(project: Project, sessions: readonly Session[]): Promise<Footprint[]> {
  const latest = mainAgentSessions(sessions)
    .sort((a, b) => a.modifiedMs - b.modifiedMs)
    .slice(-LAST_SESSIONS);
  const old = ifPossible(() => readStored(project, FOOTPRINTS)) ?? {};
  const known: Known = {};
  const seen = new Set<string>();
  const footprints: Footprint[] = [];
  for (const session of latest) {
    const { id, revision } = session;
    const steps = old[id]?.revision === revision ? old[id].steps : await stepsOf(project, session);
    known[id] = { revision, steps };
    footprints.push({ session, steps: steps.filter(({ callId }) => !seen.has(callId)) });
    for (const { callId } of steps) seen.add(callId);
  }
  ifPossible(() => writeStored(project, FOOTPRINTS, known));
  return footprints.filter(({ steps }) => steps.length > 0);
}

async function stepsOf({ checkout, root }: Project, session: Session): Promise<Step[]> {
  const { calls, succeeded } = await conductOf(session, { outline: true });
  if (!succeeded) return [];
  const worked = calls.filter(({ outcome }) => outcome === 'ok');
  const steps = [...groupBy(worked, ({ turn }) => turn).values()].flatMap(leadingToAnEdit).flatMap(call => {
    const { action, file, line, callId } = call;
    if (action !== 'read' || file === undefined) return [];
    const top = [checkout, root, session.cwd].find(dir => dir !== undefined && isInside(dir, file));
    return top === undefined ? [] : { path: relativePosix(top, file), line, callId };
  });
  return uniqueBy(steps, ({ path }) => path);
}

/** What a turn read after its last edit, or without any, led nowhere. */
function leadingToAnEdit(turn: PastCall[]): PastCall[] {
  return turn.slice(0, turn.findLastIndex(({ action, file }) => action === 'edit' && file !== undefined) + 1);
}
