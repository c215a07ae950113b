/** What the agent sends a hook on standard input. Only the fields that Nightjar reads are listed. */
import path from 'node:path';
import { toolUseOf } from '../agents/claude/tools';
import type { ToolUse } from '../agents/session';
import { NightjarError } from '../base/errors';
import { realTarget } from '../base/files';

interface Common {
  session_id: string;
  transcript_path: string;
  cwd: string;
  /** Both are set inside a subagent. Compaction fires `SubagentStop` too, with an empty type. */
  agent_id?: string;
  agent_type?: string;
}

export interface ToolCall {
  /** Nightjar adds this, from the tool's name and input. */
  call: ToolUse;
  tool_input: { run_in_background?: boolean };
}

interface Stopping {
  /** A hook has already kept the agent from stopping once. */
  stop_hook_active: boolean;
  last_assistant_message?: string;
}

interface Payloads {
  SessionStart: { source: 'startup' | 'resume' | 'clear' | 'compact' | 'fork' };
  UserPromptSubmit: { prompt: string };
  PreToolUse: ToolCall;
  PostToolUse: ToolCall & { tool_response?: { stdout?: string; stderr?: string; backgroundTaskId?: string } | null };
  PostToolUseFailure: ToolCall & { error: string; is_interrupt?: boolean };
  SubagentStart: object;
  SubagentStop: Stopping;
  Stop: Stopping;
  SessionEnd: object;
}

export type EventName = keyof Payloads;
export type HookEvent<Name extends EventName = EventName> = {
  [Each in Name]: Common & Payloads[Each] & { hook_event_name: Each };
}[Name];

export function parseEvent(input: string): HookEvent {
  let event: (Record<string, unknown> & { tool_name?: string; tool_input?: Record<string, unknown> }) | null;
  try {
    event = JSON.parse(input) as typeof event;
  } catch {
    // The parser's own message quotes the input, which may hold a secret.
    throw new NightjarError('Standard input is not JSON.');
  }
  const missing = (['hook_event_name', 'session_id', 'cwd'] as const).find(key => typeof event?.[key] !== 'string');
  if (missing !== undefined) throw new NightjarError(`The event has no ${missing}.`);
  return { ...event, call: toolUseOf(event?.tool_name ?? '', event?.tool_input ?? {}) } as HookEvent;
}

type EditEvent = HookEvent<'PreToolUse' | 'PostToolUse'>;

/** Absolute, after symlinks. */
export function editedFile({ call: { file }, cwd }: EditEvent): string | undefined {
  return file === undefined ? undefined : realTarget(path.resolve(cwd, file));
}

/** The passages that the call replaces. There are none where it writes the whole file. */
export function replacedTexts({ call: { writes = [] } }: EditEvent): string[] {
  return writes.flatMap(({ replaced }) => replaced || []);
}
