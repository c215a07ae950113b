/** Reflection with a model: plan the requests, get consent, send them one by one, and keep what was answered. */
import { NightjarError } from '../../base/errors';
import { requireConsent } from '../../requests/consent';
import { openReader, type ModelRun, type Reader } from '../../requests/reader';
import type { Snapshot } from '../../snapshot/snapshot';
import { FEWEST_TOKENS } from '../../state/user-settings';
import type { DueSession } from '../history';
import type { AskModel } from '../reflect';
import { noticeOf } from './notice';
import { outcomeOf, type Answered } from './outcome';
import { planRequests, requestOf } from './plan';
import { readReply } from './reply';

/** For `dream`'s `askModel`. Whatever goes wrong with the model costs only the model's part of the dream. */
export function askingModel(run: ModelRun): AskModel {
  return async (snapshot, due) => {
    const answered: Answered[] = [];
    let reader: Reader | undefined;
    let failure: string | undefined;
    try {
      reader = openReader(snapshot.project, run);
      if (reader.tokensLeft() >= FEWEST_TOKENS) await converse(snapshot, due, reader, run, answered);
    } catch (error) {
      if (!(error instanceof NightjarError)) throw error;
      failure = `${error.message} What the model has not read is still due.`;
    }
    const whyNotSent =
      failure === undefined ? 'still due: past the cap of model.maxTokens' : 'still due: the model did not read it';
    return { ...(await outcomeOf(snapshot, due, answered, whyNotSent)), usage: reader?.usage(), failure };
  };
}

async function converse(
  snapshot: Snapshot,
  due: readonly DueSession[],
  { model, ask, tokensLeft }: Reader,
  { instructions, confirm, onProgress, signal }: ModelRun,
  answered: Answered[],
): Promise<void> {
  const { maxInputTokens } = model;
  const plan = await planRequests(snapshot, due, { instructions, maxInputTokens, maxTokens: tokensLeft() });
  if (plan.parts.length === 0) return;
  await requireConsent(snapshot.project, noticeOf(await model.destination(signal), plan), confirm);

  for (const [index, part] of plan.parts.entries()) {
    // The plan rests on estimates, and a client may retry by itself, so the cap is held against real counts too.
    if (part.tokens + plan.frame.maxOutputTokens > tokensLeft()) return;
    onProgress?.(`Asking ${model.name}: part ${index + 1} of ${plan.parts.length}, about ${part.tokens} tokens.`);
    const answer = await ask(await requestOf(plan, part, answered.at(-1)?.reply.carry));
    answered.push({ reply: readReply(answer), turns: part.exchanges.map(({ turn }) => turn) });
  }
}
