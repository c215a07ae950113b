/** Much of what the client files under "user" was typed by nobody. This finds the part that was. */
import { fieldsOf, textsOf, type JsonObject } from '../../records';
import type { EventContent } from '../../session';

const INJECTED_TAGS = ['system-reminder', 'ide_opened_file', 'ide_selection', 'ide_diagnostics'];
const SLASH_COMMAND = /^<command-(?:name|message)>/;
const NOT_TYPED = /^<(?:local-command-|bash-(?:input|stdout|stderr)>|task-notification>|teammate-message\b)/;
const INTERRUPT = '[Request interrupted by user';

/** `marks` is the object that carries `isMeta` and `origin`: a user record, or the attachment of a queued prompt. */
export function promptEvents(marks: JsonObject, content: unknown): EventContent[] {
  const origin = fieldsOf(marks.origin).kind ?? 'human';
  if (marks.isCompactSummary === true || marks.isMeta === true || origin !== 'human') return [];

  const texts = textsOf(content).map(text => INJECTED_TAGS.reduce(withoutTag, text).trim());
  const typed = texts.map(typedPart).filter(Boolean).join('\n\n');
  const events: EventContent[] = texts.some(text => text.startsWith(INTERRUPT)) ? [{ kind: 'interrupt' }] : [];
  return typed ? [...events, { kind: 'person', text: typed }] : events;
}

function typedPart(text: string): string {
  if (SLASH_COMMAND.test(text)) return insideTag(text, 'command-args');
  return NOT_TYPED.test(text) || text.startsWith(INTERRUPT) ? '' : text;
}

function insideTag(text: string, tag: string): string {
  const [, rest = ''] = text.split(`<${tag}>`, 2);
  return rest.split(`</${tag}>`, 1).join('').trim();
}

/** A span that is never closed runs to the end: it is better to lose a person's words than to invent them. */
function withoutTag(text: string, tag: string): string {
  const [before = '', ...spans] = text.split(`<${tag}>`);
  const close = `</${tag}>`;
  const after = spans.map(span => (span.includes(close) ? span.slice(span.lastIndexOf(close) + close.length) : ''));
  return before + after.join('');
}
