/** Runs a dream on Anthropic's side, and brings its output store in as an import. */
import type Anthropic from '@anthropic-ai/sdk';
import { loadMemory } from '../../agents/load';
import { NightjarError } from '../../base/errors';
import { maskSecrets } from '../../base/secrets';
import { plural, splitLines } from '../../base/text';
import { isMarkdown } from '../../memory/note';
import { requireTrust } from '../../models';
import { anthropicApi, failureOfApi, type AnthropicApi } from '../../models/anthropic';
import { followDream, MOST_SESSIONS, readStore, sessionsOfStore, startDream } from '../../models/managed';
import { usageOf, type Usage } from '../../models/model';
import type { Project } from '../../project/project';
import { modelSettingsFor, readSettings } from '../../state/user-settings';
import type { Confirm } from '../../requests/consent';
import { importCopy, type Imported, type Notes } from './import';
import { originalOf } from './store';

const LONGEST_INSTRUCTIONS = 4096;

export interface ManagedOptions {
  /** A managed memory store to dream over, or a job that was started earlier. */
  source: { memoryStore: string; sessions?: string[]; instructions?: string } | { job: string };
  /** The folder of the local store that the output is compared with. */
  store?: string;
  /** Asked before every job, since each is billed. */
  confirm: Confirm;
  onStatus: (job: string, status: string) => void;
  signal?: AbortSignal;
}

export interface ManagedDream extends Imported {
  job: string;
  outputStore: string;
  usage: Usage;
}

export async function dreamManaged(project: Project, options: ManagedOptions): Promise<ManagedDream> {
  const { source, store, signal, onStatus } = options;
  requireTrust(project.surroundings);
  // A wrong folder must fail before anything is billed.
  originalOf(project, loadMemory(project), store);
  const settings = modelSettingsFor('anthropic', readSettings(project.surroundings).model);
  const api = anthropicApi(project.surroundings, settings);
  const client = await api.connect();

  const job = 'job' in source ? source.job : await explained('', () => start(project, api, client, source, options));
  const advice = ` Pick the job up with \`nightjar managed --job ${job}\`.`;
  const dream = await explained(advice, () =>
    followDream(client, job, { signal, onStatus: status => onStatus(job, status) }),
  );
  const inputStore = dream.inputs.find(each => each.type === 'memory_store')?.memory_store_id;
  const outputStore = dream.outputs[0]?.memory_store_id;
  if (!inputStore || !outputStore) throw new NightjarError(`The job ${job} completed without an output store.`);
  const input = await explained(advice, () => readStore(client, inputStore));
  const output = await explained(advice, () => readStore(client, outputStore));

  const copy = {
    origin: `the output of the job ${job}`,
    notes: notesOf(output),
    base: notesOf(input),
    madeMs: Date.parse(dream.created_at),
  };
  const imported = importCopy(project, copy, { store });
  const unfit = [...output.keys()]
    .filter(name => !isNotePath(name))
    .map(title => ({ title, why: 'it is not the path of a Markdown note' }));
  return { ...imported, left: [...imported.left, ...unfit], job, outputStore, usage: usageOf(dream.usage) };
}

async function start(
  project: Project,
  { model, destination }: AnthropicApi,
  client: Anthropic,
  source: Exclude<ManagedOptions['source'], { job: string }>,
  { confirm, signal }: ManagedOptions,
): Promise<string> {
  const steering = [readSettings(project.surroundings).model.instructions, source.instructions];
  const instructions = await maskSecrets(steering.filter(Boolean).join('\n'));
  if (instructions.length > LONGEST_INSTRUCTIONS) {
    throw new NightjarError(`A managed dream takes instructions of at most ${LONGEST_INSTRUCTIONS} characters.`);
  }
  const sessions = [...new Set(source.sessions ?? (await sessionsOfStore(client, source.memoryStore)))];
  if (sessions.length === 0)
    throw new NightjarError(`No finished session has used ${source.memoryStore}. Name some with --session.`);
  if (sessions.length > MOST_SESSIONS)
    throw new NightjarError(`A managed dream takes at most ${MOST_SESSIONS} sessions.`);

  const lines = [
    `The ids of the store ${source.memoryStore} and of ${plural(sessions.length, 'managed session')}, and ${plural(instructions.length, 'character')} of instructions. No local file is sent.`,
    `${model} reads all of them there and writes a new store. That is billed, and model.maxTokens does not limit it.`,
  ];
  if (!(await confirm({ destination, lines })) || signal?.aborted) throw new NightjarError('No job was started.');
  return startDream(client, { model, store: source.memoryStore, sessions, instructions });
}

async function explained<T>(advice: string, call: () => Promise<T>): Promise<T> {
  try {
    return await call();
  } catch (error) {
    throw error instanceof NightjarError ? error : new NightjarError(failureOfApi(error).message + advice);
  }
}

/** A path from the service is trusted no further than any other: it must stay inside the store, on every platform. */
function isNotePath(name: string): boolean {
  const [root, ...segments] = name.split('/');
  return root === '' && isMarkdown(name) && segments.every(segment => /^[^.\\:\p{Cc}][^\\:\p{Cc}]*$/u.test(segment));
}

function notesOf(memories: ReadonlyMap<string, string>): Notes {
  return new Map(
    [...memories].filter(([name]) => isNotePath(name)).map(([name, text]) => [name.slice(1), splitLines(text)]),
  );
}
