/** Anthropic's Dreams API, which reorganises a managed memory store into a new one. The input is never changed. */
import { setTimeout as sleep } from 'node:timers/promises';
import type Anthropic from '@anthropic-ai/sdk';
import type { BetaDream } from '@anthropic-ai/sdk/resources/beta/dreams';
import { NightjarError } from '../base/errors';

export const MOST_SESSIONS = 100;
const FIRST_POLL_MS = 250;
const SLOWEST_POLL_MS = 15_000;

export interface JobRequest {
  model: string;
  store: string;
  sessions: string[];
  instructions: string;
}

/** The newest sessions that had the store attached and are not running now. */
export async function sessionsOfStore(client: Anthropic, store: string): Promise<string[]> {
  const ids: string[] = [];
  const sessions = client.beta.sessions.list({
    memory_store_id: store,
    order: 'desc',
    statuses: ['idle', 'terminated'],
  });
  for await (const { id } of sessions) {
    if (ids.push(id) === MOST_SESSIONS) break;
  }
  return ids;
}

export async function startDream(
  client: Anthropic,
  { model, store, sessions, instructions }: JobRequest,
): Promise<string> {
  const inputs = [
    { type: 'memory_store' as const, memory_store_id: store },
    { type: 'sessions' as const, session_ids: sessions },
  ];
  // A retry after a lost reply would start, and bill, a second job.
  const dream = await client.beta.dreams.create(
    { model, inputs, instructions: instructions || undefined },
    { maxRetries: 0 },
  );
  return dream.id;
}

/** Resolves when the job has completed. Aborting cancels it. */
export async function followDream(
  client: Anthropic,
  id: string,
  { signal, onStatus }: { signal?: AbortSignal; onStatus: (status: string) => void },
): Promise<BetaDream> {
  let known: string | undefined;
  for (let wait = FIRST_POLL_MS; ; wait = Math.min(wait * 2, SLOWEST_POLL_MS)) {
    let dream = await client.beta.dreams.retrieve(id);
    if (signal?.aborted && ['pending', 'running'].includes(dream.status)) dream = await client.beta.dreams.cancel(id);
    if (dream.status !== known) onStatus((known = dream.status));
    if (dream.status === 'completed') return dream;
    // The output of a job that did not complete is partial, and would read as a mass removal.
    if (dream.status === 'canceled') throw new NightjarError(`The job ${id} was cancelled. Nothing was brought in.`);
    if (dream.status === 'failed') {
      throw new NightjarError(
        `The job ${id} failed (${dream.error?.message ?? 'no reason given'}). Nothing was brought in.`,
      );
    }
    await sleep(wait, undefined, { signal }).catch(() => undefined);
  }
}

/** The content of each memory, by its path. */
export async function readStore(client: Anthropic, store: string): Promise<Map<string, string>> {
  const memories = new Map<string, string>();
  for await (const item of client.beta.memoryStores.memories.list(store, { view: 'full' })) {
    if (item.type !== 'memory') continue;
    if (typeof item.content !== 'string') throw new NightjarError(`The service sent ${item.path} without its content.`);
    memories.set(item.path, item.content);
  }
  return memories;
}
