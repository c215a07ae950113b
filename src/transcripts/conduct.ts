/** What the agent did in a session, and whether the session went well. */
import { setImmediate } from 'node:timers/promises';
import { ignoreGone, readSession } from './sessions';
import { colourOf, isTestRun } from './test-runs';
import type { Events, Outcome, ReadOptions, Position, Session, ToolCall } from '../agents/session';

export interface PastCall extends ToolCall, Position {
  outcome: Outcome;
  /** How many messages the person had sent by then. */
  turn: number;
}

export interface Conduct {
  /** Those that have a result, in order. */
  calls: PastCall[];
  /** A guess: its last call worked, the person did not stop the agent after it, and its last test run was not red. */
  succeeded: boolean;
}

export async function conductOf(session: Session, options?: ReadOptions): Promise<Conduct> {
  // Reading is synchronous, and the thread has other calls to serve.
  await setImmediate();
  return (await readConduct(readSession(session, options)).catch(ignoreGone)) ?? { calls: [], succeeded: false };
}

async function readConduct(events: Events): Promise<Conduct> {
  const pending = new Map<string, Omit<PastCall, 'outcome'>>();
  const calls: PastCall[] = [];
  let [turn, endsWell, isRed] = [0, false, false];
  for await (const event of events) {
    if (event.kind === 'person') turn++;
    if (event.kind === 'interrupt') endsWell = false;
    if (event.kind === 'call') pending.set(event.callId, { ...event, turn });
    const call = event.kind === 'result' ? pending.get(event.callId) : undefined;
    if (event.kind !== 'result' || !call) continue;

    const { outcome, text } = event;
    const { command = '' } = call;
    pending.delete(call.callId);
    calls.push({ ...call, outcome });
    endsWell = outcome === 'ok';
    if (outcome !== 'rejected' && isTestRun(command)) {
      isRed = colourOf(command, outcome === 'failed', text) === 'red';
    }
  }
  return { calls, succeeded: endsWell && !isRed };
}
