import { readLineBatches } from '../lines';
import type { EventContent, Session, SessionEvent } from '../types';
import { promptEvents } from './prompts';
import { blocksOf, fieldsOf, mayBeConversation, parseRecord, stringOf, textsOf, type Fields } from './records';

const SHELLS = new Set(['Bash', 'PowerShell']);
/** The client's own tools that ask for permission. Any other tool could return text made to look like a refusal. */
const ASKING_TOOLS = new Set([...SHELLS, 'Edit', 'MultiEdit', 'Write', 'ExitPlanMode']);
const REFUSAL = /^The user doesn't want to (?:proceed|take this action)/;
/** What precedes the words that a person typed into the permission dialog. */
const REFUSAL_REASON = /The user provided the following reason for the rejection:|how to proceed, the user said:/;

export async function* readEvents(session: Session): AsyncGenerator<SessionEvent> {
  const askingCalls = new Set<string>();
  let line = 0;
  let time = session.modifiedMs;
  for await (const batch of readLineBatches(session.file)) {
    for (const bytes of batch) {
      line++;
      if (!mayBeConversation(bytes)) continue;
      const record = parseRecord(bytes);
      if (record.isSidechain === true) continue;
      time = Date.parse(stringOf(record.timestamp) ?? '') || time;
      const uuid = stringOf(record.uuid) ?? `${session.id}:${line}`;
      for (const content of contentsOf(record, askingCalls)) yield Object.assign(content, { uuid, time, line });
    }
  }
}

function contentsOf(record: Fields, askingCalls: Set<string>): EventContent[] {
  const { content } = fieldsOf(record.message);
  switch (record.type) {
    case 'assistant':
      return blocksOf(content).flatMap(block => agentEvents(block, askingCalls));
    case 'user': {
      const results = blocksOf(content).filter(block => block.type === 'tool_result');
      if (results.length === 0) return promptEvents(record, content);
      return results.flatMap(block => resultEvents(record, block, askingCalls));
    }
    case 'attachment': {
      const attachment = fieldsOf(record.attachment);
      const isPrompt = attachment.type === 'queued_command' && attachment.commandMode === 'prompt';
      return isPrompt ? promptEvents({ ...record, ...attachment }, attachment.prompt) : [];
    }
    default:
      return [];
  }
}

function agentEvents(block: Fields, askingCalls: Set<string>): EventContent[] {
  if (block.type === 'text') return [{ kind: 'agent', text: stringOf(block.text) ?? '' }];
  if (block.type !== 'tool_use') return [];
  const callId = stringOf(block.id) ?? '';
  const tool = stringOf(block.name) ?? '';
  const input = fieldsOf(block.input);
  if (ASKING_TOOLS.has(tool)) askingCalls.add(callId);
  return [{ kind: 'call', callId, tool, input, command: SHELLS.has(tool) ? stringOf(input.command) : undefined }];
}

function resultEvents(record: Fields, block: Fields, askingCalls: Set<string>): EventContent[] {
  const callId = stringOf(block.tool_use_id) ?? '';
  const text = textsOf(block.content).join('\n');
  const asked = askingCalls.delete(callId);
  if (block.is_error !== true) return [{ kind: 'result', callId, outcome: 'ok', text }];

  const refused = REFUSAL.test(text);
  const stopped = refused || record.toolDenialKind !== undefined || text.startsWith('[Request interrupted by user');
  const result: EventContent = { kind: 'result', callId, outcome: stopped ? 'rejected' : 'failed', text };
  const [, reason] = asked && refused ? text.split(REFUSAL_REASON, 2) : [];
  return [result, ...promptEvents(record, reason)];
}
