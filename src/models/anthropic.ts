/** The Messages API, through Anthropic's SDK. */
import type Anthropic from '@anthropic-ai/sdk';
import * as v from 'valibot';
import { NightjarError, messageOf } from '../base/errors';
import type { Surroundings } from '../base/surroundings';
import {
  DEFAULT_BASE_URL,
  failureOfStatus,
  failureOfStop,
  ModelFailure,
  originOf,
  usageOf,
  type BackEnd,
  type Model,
  type ModelOptions,
} from './model';
import { parseAnswer } from './plain-text';

const DEFAULT_MODEL = 'claude-sonnet-5-6';
/** A request goes where the user agreed and nowhere else: not to a log, a tracer or the target of a redirect. */
const ONE_DESTINATION = { logLevel: 'off', openTelemetry: false, fetchOptions: { redirect: 'error' } } as const;

export const anthropic: BackEnd = {
  id: 'anthropic',
  label: 'Anthropic API',
  detail: "With an API key, kept in the editor's secret storage.",
  open: anthropicModel,
};

export interface AnthropicApi {
  model: string;
  destination: string;
  /** Loads the SDK, which nothing else needs. */
  connect: () => Promise<Anthropic>;
}

export function anthropicApi({ env }: Surroundings, { name, baseUrl, apiKey: storedKey }: ModelOptions): AnthropicApi {
  const apiKey = (storedKey || env.ANTHROPIC_API_KEY)?.trim();
  if (!apiKey) throw new NightjarError('There is no API key. Set ANTHROPIC_API_KEY, or store a key in the editor.');
  // A project can set variables through direnv or a task. Ignoring this one would send a gateway's key elsewhere.
  if (env.ANTHROPIC_BASE_URL && !baseUrl) {
    throw new NightjarError(
      'ANTHROPIC_BASE_URL is set, but Nightjar takes the address only from your own settings. Set model.baseUrl there, or unset the variable.',
    );
  }
  const baseURL = baseUrl || DEFAULT_BASE_URL;
  const origin = originOf(baseURL);
  if (origin === undefined) {
    throw new NightjarError(`The setting model.baseUrl must start with https:// or http://, but is "${baseURL}".`);
  }
  const defaultHeaders = originOf(env.ANTHROPIC_BASE_URL ?? '') === origin ? {} : withoutCustomHeaders(env);
  const options = { apiKey, baseURL, defaultHeaders, ...ONE_DESTINATION };
  return {
    model: name || DEFAULT_MODEL,
    destination: `the Anthropic API at ${origin}`,
    connect: async () => new (await import('@anthropic-ai/sdk')).Anthropic(options),
  };
}

/** The SDK adds these to any request, though they often hold one gateway's key. `undefined` overrides each. */
function withoutCustomHeaders({ ANTHROPIC_CUSTOM_HEADERS = '' }: Surroundings['env']): Record<string, undefined> {
  const lines = ANTHROPIC_CUSTOM_HEADERS.split('\n').filter(line => line.includes(':'));
  return Object.fromEntries(lines.map(line => [line.slice(0, line.indexOf(':')).trim(), undefined]));
}

function anthropicModel(surroundings: Surroundings, options: ModelOptions): Model {
  const { model, destination, connect } = anthropicApi(surroundings, options);
  return {
    name: model,
    destination: () => Promise.resolve(destination),
    async ask({ system, repeated = [], prompt, schema, maxOutputTokens }, signal) {
      const client = await connect();
      const cached = repeated.map(text => ({ type: 'text', text, cache_control: { type: 'ephemeral' } }) as const);
      const content = cached.length > 0 ? [...cached, { type: 'text', text: prompt } as const] : prompt;
      const request = {
        model,
        system,
        max_tokens: maxOutputTokens,
        messages: [{ role: 'user' as const, content }],
        output_config: { format: { type: 'json_schema' as const, schema } },
      };
      const message = await client.messages
        .stream(request, { signal })
        .finalMessage()
        .catch((error: unknown) => Promise.reject(failureOfApi(error, signal)));
      const usage = usageOf(message.usage);
      if (message.stop_reason !== 'end_turn') {
        const kind = failureOfStop(message.stop_reason) ?? 'cut-off';
        throw new ModelFailure(kind, `stop reason: ${message.stop_reason ?? 'none'}`, usage);
      }
      const text = message.content.map(block => (block.type === 'text' ? block.text : '')).join('');
      return { answer: parseAnswer(text, usage), usage };
    },
  };
}

const ErrorBody = v.object({ error: v.object({ error: v.object({ message: v.string() }) }) });
const HttpError = v.object({ status: v.number() });

/** Whatever the SDK threw, after its own retries. */
export function failureOfApi(error: unknown, signal?: AbortSignal): ModelFailure {
  if (signal?.aborted) return new ModelFailure('cancelled');
  const detail = v.is(ErrorBody, error) ? error.error.error.message : messageOf(error);
  if (!v.is(HttpError, error)) return new ModelFailure('unavailable', detail);
  // Any other body is a gateway's own page, which says no more than its status.
  const words = v.is(ErrorBody, error) ? `: ${detail}` : '';
  return new ModelFailure(failureOfStatus(error.status), `HTTP ${error.status}${words}`);
}
