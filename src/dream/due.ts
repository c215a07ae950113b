import { plural } from '../base/text';
import type { Project } from '../project/project';
import { readSettings } from '../state/user-settings';
import { readHistory } from '../reflect/history';
import { MOST_TRIES, readRuns } from './runs';

export interface DueState {
  due: boolean;
  /** One sentence for a person. */
  why: string;
}

const HOUR_MS = 3_600_000;
/** A cron job that runs at the same time each day starts a few seconds short of 24 hours after the last. */
const SLACK_MS = 5 * 60_000;

/** However many days were missed, one dream makes them up, since it takes all that is not yet dreamed over. */
export async function dueState(project: Project): Promise<DueState> {
  const { schedule } = readSettings(project.surroundings);
  const { last, unfinished } = readRuns(project);
  if (unfinished && unfinished.tries < MOST_TRIES) {
    return { due: true, why: 'The last scheduled dream did not finish.' };
  }

  const elapsed = project.surroundings.now().getTime() - (unfinished?.time ?? last?.time ?? -Infinity);
  const wait = schedule.hours * HOUR_MS - SLACK_MS - elapsed;
  // A last dream in the future means that the clock was wrong then.
  if (wait > 0 && elapsed >= 0) {
    return { due: false, why: `The next dream is at least ${plural(Math.ceil(wait / HOUR_MS), 'hour')} away.` };
  }

  const { due } = await readHistory(project, { lane: schedule.useModel ? 'model' : 'local' });
  const newSessions = due.length;
  const why = `${plural(newSessions, 'new session')}, and a dream is due after ${schedule.sessions}.`;
  return { due: newSessions >= schedule.sessions, why };
}
