/** What every back end offers: one question in, one JSON answer out. A model is never given a tool. */
import { NightjarError } from '../base/errors';
import type { Surroundings } from '../base/surroundings';
import { excerpt } from '../base/text';

export interface ModelRequest {
  system: string;
  /** What goes before the prompt, in pieces that later requests repeat. A back end may cache them. */
  repeated?: string[];
  prompt: string;
  /** The JSON Schema of the answer. */
  schema: Record<string, unknown>;
  maxOutputTokens: number;
}

export interface Usage {
  inputTokens: number;
  outputTokens: number;
  /** Only where the back end itself reports it. */
  costUsd?: number;
}

interface ModelReply {
  /** Parsed JSON that nobody has checked against the schema yet. */
  answer: unknown;
  usage?: Usage;
}

export interface Model {
  name: string;
  /** Who receives a request, as a person should read it before agreeing. */
  destination: (signal?: AbortSignal) => Promise<string>;
  /** The largest request that it takes, where that is known. */
  maxInputTokens?: number;
  /** Rejects with a `ModelFailure`. */
  ask: (request: ModelRequest, signal?: AbortSignal) => Promise<ModelReply>;
}

/** The user's own settings, and what only the editor can supply. Nothing here ever comes from a project. */
export interface ModelOptions {
  name?: string;
  baseUrl?: string;
  /** From the editor's secret storage. It goes before the environment's. */
  apiKey?: string;
  editor?: EditorModel;
}

/** Plain data, since the class of an error is lost between threads. */
export type EditorReply = { text: string } | { failure: FailureKind; detail: string };

export interface EditorModel {
  name: string;
  vendor: string;
  maxInputTokens: number;
  /** Sends one user message, with no tools. The worker passes the call on to the extension host. */
  send: (text: string, signal?: AbortSignal) => Promise<EditorReply>;
}

/** One way of reaching a model. */
export interface BackEnd {
  /** The value of `model.backEnd` and of `--model`. */
  id: string;
  /** How it is offered to a person. */
  label: string;
  detail: string;
  /** The command line cannot use it. */
  needsEditor?: boolean;
  /** Sends nothing yet. Throws a `NightjarError` if it is not set up. */
  open: (surroundings: Surroundings, options: ModelOptions) => Model;
}

const FAILURES = {
  denied: 'The model service refused the key or the login',
  'rate-limited': 'The model service is limiting requests',
  unavailable: 'The model could not be reached',
  rejected: 'The model service rejected the request',
  refused: 'The model declined to answer',
  'cut-off': "The model's reply was cut off",
  malformed: "The model's reply is not in the form that was asked for",
  cancelled: 'The request to the model was cancelled',
};
export type FailureKind = keyof typeof FAILURES;

export class ModelFailure extends NightjarError {
  constructor(
    readonly kind: FailureKind,
    detail = '',
    /** A reply that is of no use may still be billed. */
    readonly usage?: Usage,
  ) {
    super(detail ? `${FAILURES[kind]} (${excerpt(detail, 300).replace(/\.$/, '')}).` : `${FAILURES[kind]}.`);
  }
}

/** The kind of the failure that a result's sentences tell of. */
export function kindOfFailure(sentences: string): FailureKind | undefined {
  return (Object.keys(FAILURES) as FailureKind[]).find(kind => sentences.includes(FAILURES[kind]));
}

export function failureOfStatus(status: number): FailureKind {
  if (status === 401 || status === 403) return 'denied';
  if (status === 429) return 'rate-limited';
  return status >= 500 ? 'unavailable' : 'rejected';
}

/** What it means when a reply ended for this reason; nothing, if it is whole. */
export function failureOfStop(reason: string | null | undefined): FailureKind | undefined {
  if (reason === 'refusal') return 'refused';
  if (reason === 'max_tokens' || reason === 'model_context_window_exceeded') return 'cut-off';
  return reason === 'schema_enforcement_failed' ? 'malformed' : undefined;
}

interface TokenCounts {
  input_tokens: number;
  output_tokens: number;
  cache_creation_input_tokens?: number | null;
  cache_read_input_tokens?: number | null;
}

/** The API counts cached input apart from the rest. */
export function usageOf(counts: TokenCounts): Usage {
  const cached = (counts.cache_creation_input_tokens ?? 0) + (counts.cache_read_input_tokens ?? 0);
  return { inputTokens: counts.input_tokens + cached, outputTokens: counts.output_tokens };
}

/** A guess on the high side in any script: three bytes of UTF-8 to a token. */
export function estimateTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / 3);
}

export const DEFAULT_BASE_URL = 'https://api.anthropic.com';

/** Who is behind an HTTP address, without the password or key that its other parts may hold. */
export function originOf(address: string): string | undefined {
  return /^https?:/i.test(address) && URL.canParse(address) ? new URL(address).origin : undefined;
}
