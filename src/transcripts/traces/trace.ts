/** What one session did with memory: the notes that it read, and whose words it wrote. */
import * as v from 'valibot';
import type { Events, Position, ToolCall } from '../../agents/session';
import { contentId } from '../../base/hash';
import { maskSecrets } from '../../base/secrets';
import { excerpt, splitLines } from '../../base/text';
import { inBash } from '../../text/powershell';
import { invocationsIn } from '../../text/shell';
import { Attributor } from './attribution';

export const Trace = v.object({
  session: v.string(),
  /** When each note was last read, by absolute path. */
  reads: v.record(v.string(), v.number()),
  /** By `lineKey`, so that a line keeps its provenance wherever it is moved. */
  lines: v.record(
    v.string(),
    v.object({
      time: v.number(),
      source: v.picklist(['human', 'agent', 'tool']),
      confidence: v.picklist(['high', 'medium', 'low']),
      origin: v.optional(v.string()),
      quote: v.optional(v.string()),
    }),
  ),
});
export type Trace = v.InferOutput<typeof Trace>;

type TimedCall = ToolCall & Position;

const QUOTE_LENGTH = 240;
const MOST_LINES_PER_WRITE = 500;
const READING_COMMAND = /^\s*(?:cat|head|tail|less|bat|sed -n)\b/;
const URL = /https?:\/\/[^\s"'<>)]+/;
const OWN_MACHINE = /^https?:\/\/(?:localhost|127\.[\d.]+|0\.0\.0\.0|\[::1\])(?:[:/]|$)/;
const DEPENDENCY_DOCUMENT =
  /(?:node_modules|site-packages|vendor|third_party|gems|registry[\\/]src|pkg[\\/]mod)[\\/]\S{1,300}?(?:README[\w.]*|METADATA|\.(?:md|rst|txt))\b/i;
const DOWNLOAD = /\b(?:curl|wget|Invoke-WebRequest|iwr)\b/;
const ISSUE_COMMAND = /\b(?:gh|glab) (?:(?:issue|pr|mr) (?:view|list)\b|api \S*(?:issues|pulls))[^|;&]{0,60}/;
const ISSUE_TOOL = /^mcp__.*(?:get|read|list|search).*(?:issue|ticket|comment|pull_request)|^mcp__.*issue_read/i;

export function lineKey(line: string): string {
  return contentId(line.replace(/ ?<!--[^<>]{1,80}-->/g, '').trim());
}

export async function traceSession(
  session: string,
  events: Events,
  isMemory: (file: string) => boolean,
): Promise<Trace> {
  const trace: Trace = { session, reads: {}, lines: {} };
  const attributor = new Attributor();
  const calls = new Map<string, TimedCall>();
  for await (const event of events) {
    if (event.kind === 'person') attributor.person(event.text);
    if (event.kind === 'call') calls.set(event.callId, event);
    if (event.kind !== 'result') continue;
    const call = calls.get(event.callId);
    calls.delete(event.callId);
    if (!call || event.outcome !== 'ok') continue;

    const origin = outsideSource(call);
    if (origin !== undefined) attributor.outside(event.text, origin);
    for (const file of filesRead(call).filter(isMemory)) trace.reads[file] = event.time;
    if (call.file !== undefined && isMemory(call.file)) await attributeLines(trace, attributor, call);
  }
  return trace;
}

async function attributeLines(
  { lines }: Trace,
  attributor: Attributor,
  { writes = [], time }: TimedCall,
): Promise<void> {
  const added = writes.flatMap(({ text, replaced }) => {
    const old = new Set(replaced === undefined ? [] : splitLines(replaced));
    return splitLines(text).filter(line => !old.has(line));
  });
  for (const line of added.slice(0, MOST_LINES_PER_WRITE)) {
    const attribution = lineKey(line) in lines ? undefined : attributor.attribute(line);
    if (!attribution) continue;
    const { origin, quote } = attribution;
    lines[lineKey(line)] = {
      ...attribution,
      time,
      origin: origin && (await maskSecrets(origin)),
      quote: quote && excerpt(await maskSecrets(quote), QUOTE_LENGTH),
    };
  }
}

function filesRead({ action, file, command, shell }: TimedCall): string[] {
  if (action === 'read') return file === undefined ? [] : [file];
  if (command === undefined || !READING_COMMAND.test(command) || command.includes('>')) return [];
  return invocationsIn(inBash(shell, command)).flatMap(({ args }) => args);
}

/** Where a call got text that strangers wrote, to follow "came from". Nothing if it stayed within the project. */
function outsideSource({ tool, action, file, command, query }: ToolCall): string | undefined {
  const asked = command ?? query ?? file ?? '';
  const url = URL.exec(asked)?.[0];
  if (url !== undefined && OWN_MACHINE.test(url)) return undefined;

  if (action === 'fetch' || (url !== undefined && DOWNLOAD.test(command ?? ''))) {
    return url === undefined ? 'the web' : `the web page ${excerpt(url.replace(/[?#].*/, ''), 120)}`;
  }
  const issue = ISSUE_TOOL.test(tool) ? tool : ISSUE_COMMAND.exec(command ?? '')?.[0].trim();
  if (issue !== undefined) return `an issue (${issue})`;
  const document = DEPENDENCY_DOCUMENT.exec(asked)?.[0];
  return document && `a dependency's document (${document})`;
}
