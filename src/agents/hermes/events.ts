/** Rows of Hermes's `messages` table as events. Its columns vary by version, so all but the oldest are optional. */
import { uniqueBy } from '../../base/collections';
import { contentId } from '../../base/hash';
import { fieldsOf, parseJson, stringOf, textsOf, type JsonObject } from '../records';
import { guessAction, type Action, type EventContent, type SessionEvent } from '../session';

/** Marks content that is a list of parts, such as text beside an image. */
const ENCODED = '\0json:';
/** Hermes opens its own notices with a bracket or a tag: summaries, skills, finished background jobs. */
const INJECTED = /^\s*[[<]/;
const SUMMARY = /^\s*\[CONTEXT (COMPACTION|SUMMARY)/;
const ACTIONS = new Map<string, Action>([
  ['terminal', 'run'],
  ['read_file', 'read'],
  ['search_files', 'read'],
]);

export function eventsOf(rows: readonly JsonObject[]): SessionEvent[] {
  const wasUndone = (row: JsonObject): boolean => row.active === 0 && row.compacted !== 1;
  const events = rows.map((row, index) => {
    const time = Math.round(Number(row.timestamp) * 1000);
    const contents = wasUndone(row) ? [] : contentsOf(row);
    // Compaction and branching copy a message to a new row, with its time, so the row's id is no identity.
    return { uuid: contentId(time, contents), time, line: index + 1, contents };
  });
  return uniqueBy(events, ({ uuid }) => uuid).flatMap(({ contents, ...position }) =>
    contents.map(content => ({ ...position, ...content })),
  );
}

function contentsOf(row: JsonObject): EventContent[] {
  const text = textOfContent(row.bytes);
  if (row.role === 'tool') return [resultOf(stringOf(row.tool_call_id) ?? '', text)];
  if (row.role === 'user') {
    // `observed` is other people's talk in a group, and `display_kind` marks a row that Hermes wrote.
    const isTyped = text.trim() !== '' && !INJECTED.test(text) && !row.observed && !row.display_kind;
    return isTyped ? [{ kind: 'person', text }] : [];
  }
  if (row.role !== 'assistant') return [];
  const said: EventContent[] = text.trim() && !SUMMARY.test(text) ? [{ kind: 'agent', text }] : [];
  const calls = parseJson(row.tool_calls);
  return [...said, ...(Array.isArray(calls) ? calls.map(fieldsOf).map(callOf) : [])];
}

function textOfContent(content: unknown): string {
  const text = content instanceof Uint8Array ? new TextDecoder().decode(content) : '';
  return text.startsWith(ENCODED) ? textsOf(parseJson(text.slice(ENCODED.length))).join('\n') : text;
}

function callOf(call: JsonObject): EventContent {
  const { name, arguments: args } = typeof call.name === 'string' ? call : fieldsOf(call.function);
  const tool = stringOf(name) ?? '';
  const input = fieldsOf(parseJson(args) ?? args);
  const action = ACTIONS.get(tool) ?? guessAction(tool);
  const command = action === 'run' ? stringOf(input.command) : undefined;
  const file = action === 'edit' || tool === 'read_file' ? stringOf(input.path) : undefined;
  return { kind: 'call', callId: stringOf(call.id) ?? '', tool, input, action, file, command };
}

/** Tools answer in JSON; the terminal with `output`, `exit_code` and `error`. */
function resultOf(callId: string, raw: string): EventContent {
  const { output, error, exit_code: exitCode, status } = fieldsOf(parseJson(raw));
  const hasFailed = Boolean(error) || (typeof exitCode === 'number' && exitCode !== 0);
  const outcome = status === 'blocked' ? 'rejected' : hasFailed ? 'failed' : 'ok';
  const text = [stringOf(output), stringOf(error)].filter(Boolean).join('\n') || raw;
  return { kind: 'result', callId, outcome, text };
}
