/** The back end that is a person: they carry the request to any model, and bring its reply back. */
import * as v from 'valibot';
import { NightjarError } from '../../base/errors';
import { gatherSnapshot } from '../../snapshot/snapshot';
import { loadMemory } from '../../agents/load';
import { requireTrust } from '../../models';
import { asOneText, parseAnswer } from '../../models/plain-text';
import type { Project } from '../../project/project';
import { readStored, writeStored, type StoredFile } from '../../project/stored';
import { readHistory } from '../history';
import type { AskModel } from '../reflect';
import type { Scope } from '../scope';
import { describePlan } from './notice';
import { outcomeOf } from './outcome';
import { planRequests, requestOf } from './plan';
import { readReply } from './reply';

/** The messages in the last request. Those said since must not count as read when its answer comes. */
const ASKED: StoredFile<string[]> = {
  name: 'asked-by-hand.json',
  version: 1,
  schema: v.array(v.string()),
  empty: () => [],
};

/**
 * Hands `save` the whole request as one text; of a long history, the first part. Resolves to sentences on what it
 * holds, or to nothing if nothing is due.
 */
export async function composeRequest(
  project: Project,
  options: Scope & { instructions?: string },
  save: (text: string) => void,
): Promise<string[] | undefined> {
  const { since, day, instructions } = options;
  requireTrust(project.surroundings);
  const snapshot = await gatherSnapshot(project, loadMemory(project));
  const { due } = await readHistory(project, { lane: 'model', since, day });
  const plan = await planRequests(snapshot, due, { instructions, maxParts: 1 });
  const [part] = plan.parts;
  if (!part) return undefined;
  save(asOneText(await requestOf(plan, part)));
  writeStored(
    project,
    ASKED,
    part.exchanges.map(({ turn }) => turn),
  );
  const isWhole = due.flatMap(({ freshTurns }) => [...freshTurns]).length <= part.exchanges.length;
  const more = isWhole ? [] : ['More is due than one request holds. Write the next one after this is answered.'];
  return [...describePlan(plan), ...more];
}

/** For `dream`'s `askModel`: takes the reply to the last request. */
export function answering(reply: string): AskModel {
  return async (snapshot, due) => {
    const whyNotSent = 'still due: no answer covers it';
    try {
      requireTrust(snapshot.project.surroundings);
      const answered = { reply: readReply(parseAnswer(reply)), turns: readStored(snapshot.project, ASKED) };
      return await outcomeOf(snapshot, due, [answered], whyNotSent);
    } catch (error) {
      if (!(error instanceof NightjarError)) throw error;
      return { ...(await outcomeOf(snapshot, due, [], whyNotSent)), failure: error.message };
    }
  };
}
