/** The user's own `claude -p`, with their login, and without tools, hooks, instructions or a transcript. */
import * as v from 'valibot';
import { NightjarError } from '../base/errors';
import { isFolder } from '../base/files';
import type { Surroundings } from '../base/surroundings';
import { findClaude, runClaude } from './claude-process';
import { AuthStatus, describeRoute, routeOf, type Route } from './claude-route';
import {
  failureOfStatus,
  failureOfStop,
  ModelFailure,
  usageOf,
  type BackEnd,
  type Model,
  type ModelOptions,
  type Usage,
} from './model';
import { parseAnswer, wholePrompt } from './plain-text';

const ISOLATED = ['-p', '--tools', '', '--strict-mcp-config', '--no-session-persistence', '--output-format', 'json'];

const Result = v.object({
  is_error: v.boolean(),
  subtype: v.optional(v.string()),
  result: v.nullish(v.string(), ''),
  errors: v.optional(v.array(v.string()), []),
  stop_reason: v.nullish(v.string()),
  api_error_status: v.nullish(v.number()),
  api_error: v.optional(v.unknown()),
  structured_output: v.optional(v.unknown()),
  total_cost_usd: v.optional(v.number()),
  usage: v.object({
    input_tokens: v.number(),
    output_tokens: v.number(),
    cache_creation_input_tokens: v.nullish(v.number()),
    cache_read_input_tokens: v.nullish(v.number()),
  }),
});

export const claude: BackEnd = {
  id: 'claude',
  label: 'Claude Code',
  detail: 'Runs your own claude program, with your login and no tools.',
  open: claudeModel,
};

function claudeModel(surroundings: Surroundings, options: ModelOptions): Model {
  const command = findClaude(surroundings);
  const route = routeOf(surroundings, options.baseUrl);
  const model = options.name ? [`--model=${options.name}`] : [];
  const start = { cwd: surroundings.home, env: route.variables };
  return {
    name: options.name || "Claude Code's default model",
    async destination(signal) {
      const args = [...settingsFor(route), 'auth', 'status', '--json'];
      const output = await runClaude(command, { ...start, args, input: '', signal });
      const status = output.includes('{') ? parseAnswer(output) : undefined;
      if (!v.is(AuthStatus, status)) throw new ModelFailure('unavailable', 'claude did not say which account it uses');
      return `your Claude Code client, and through it ${describeRoute(route.variables, status)}`;
    },
    async ask(request, signal) {
      const { system, schema, maxOutputTokens } = request;
      const settings = settingsFor(route, { CLAUDE_CODE_MAX_OUTPUT_TOKENS: String(maxOutputTokens) });
      const output = await runClaude(command, {
        ...start,
        args: [...ISOLATED, ...model, ...settings, '--system-prompt', system, '--json-schema', JSON.stringify(schema)],
        input: asPlainPrompt(wholePrompt(request)),
        signal,
      });
      const { structured, usage } = readResult(output);
      if (structured === undefined) throw new ModelFailure('malformed', 'it answered in prose', usage);
      return { answer: structured, usage };
    },
  };
}

interface SessionQuestion {
  session: string;
  /** The folder that the session ran in, by which the client finds it. */
  cwd: string;
  question: string;
  signal?: AbortSignal;
}

/** Asks a fork of a past session, which has all of its context and no tools. No transcript is added or changed. */
export async function askSession(
  surroundings: Surroundings,
  { session, cwd, question, signal }: SessionQuestion,
): Promise<string> {
  if (!/^\w[\w-]*$/.test(session)) throw new NightjarError(`"${session}" is not the id of a session.`);
  if (!isFolder(cwd)) throw new NightjarError(`The session ran in ${cwd}, which is gone.`);
  const route = routeOf(surroundings, undefined);
  const output = await runClaude(findClaude(surroundings), {
    args: [...ISOLATED, ...settingsFor(route), '--resume', session, '--fork-session'],
    input: asPlainPrompt(question),
    cwd,
    env: route.variables,
    signal,
  });
  return readResult(output).text;
}

function settingsFor({ overrides }: Route, more: Surroundings['env'] = {}): string[] {
  const env = { ...overrides, ...more };
  // A project's settings could point the client at another address.
  return ['--safe-mode', '--setting-sources', 'user', '--settings', JSON.stringify({ env })];
}

/** The client takes a prompt that starts with `/` for a command. */
function asPlainPrompt(prompt: string): string {
  return `A request from Nightjar:\n\n${prompt}`;
}

function readResult(output: string): { text: string; structured: unknown; usage: Usage } {
  if (!output.includes('{')) throw new ModelFailure('unavailable', `claude: ${output}`);
  const parsed = v.safeParse(Result, parseAnswer(output));
  if (!parsed.success) throw new ModelFailure('malformed', 'claude printed a result of an unknown form');
  const result = parsed.output;
  const usage = { ...usageOf(result.usage), costUsd: result.total_cost_usd };
  const detail = result.result || result.errors.join(' ');

  if (result.api_error_status) throw new ModelFailure(failureOfStatus(result.api_error_status), detail, usage);
  if (result.subtype === 'error_max_structured_output_retries') throw new ModelFailure('malformed', detail, usage);
  if (result.api_error === 'max_output_tokens') throw new ModelFailure('cut-off', 'it outgrew its token limit', usage);
  const stopped = failureOfStop(result.stop_reason);
  if (stopped) throw new ModelFailure(stopped, `stop reason: ${result.stop_reason ?? ''}`, usage);
  if (result.is_error) throw new ModelFailure('unavailable', detail, usage);
  return { text: result.result, structured: result.structured_output, usage };
}
