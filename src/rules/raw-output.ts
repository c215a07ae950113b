import path from 'node:path';
import type { Draft } from '../edits/draft';
import type { Lines, Note } from '../memory/types';
import { quoteLine } from '../repairs/changes';
import { atLine, tidyDraft, type Flagged, type Rule } from './rule';

interface RawOutput extends Lines {
  note: Note;
  /** The lines that say what went wrong, which are worth keeping. */
  telling: number[];
}

const STACK_FRAME = String.raw`at .{1,300}(?::\d+|\))$|File ".{1,300}", line \d+|Traceback \(most|goroutine \d+ \[|\S{1,300}\.\w{1,5}:\d+(?::in | \+0x)|from \S{1,300}:\d+:in |#\d+ +(?:0x|/)|\d+: +0x[\da-f]+`;
const LOG_LINE = String.raw`\[?(?:\d{4}[-/]\d\d[-/]\d\d[T ])?\d\d:\d\d:\d\d|\[?(?:TRACE|DEBUG|INFO|WARN(?:ING)?|ERROR|FATAL)[\]: ]`;
const TOOL_LINE = String.raw`npm (?:ERR!|error|warn|WARN) |(?:PASS|FAIL|PASSED|FAILED) |(?:---|===) (?:RUN|PASS|FAIL)|test \S+ \.\.\. |(?:Compiling|Downloading|Collecting) \S+ v?\d|\S{1,300}[:(]\d+[:,]\d+\)?: (?:error|warning)|\S{1,300}::\S+ (?:PASSED|FAILED)`;
const OUTPUT = new RegExp(`^(?:${STACK_FRAME}|${LOG_LINE}|${TOOL_LINE})`);
const FAILURE = /(?:Error|Exception)\b|\b(?:ERROR|FATAL|FAIL(?:ED)?|ERR!|panic|error)\b/;
const FRAME = new RegExp(`^(?:${STACK_FRAME})`);
const FENCE = /^\s*(?:```|~~~)/;

const FEWEST_LINES = 6;
const SMALLEST_SHARE = 0.4;
const LINES_KEPT = 2;
const LONG_OUTPUT = 20;

export const rawOutput: Rule<RawOutput> = {
  id: 'raw-output',
  severity: 'info',
  summary: 'A log or a stack trace was pasted into a note.',
  check: ({ notes }) =>
    [...notes.values()].flatMap(({ note }) =>
      rawOutputIn(note).map(output => ({
        ...atLine(note, output.line),
        endLine: output.endLine,
        message: `These ${output.endLine - output.line + 1} lines are raw output. The error and its cause are enough to remember.`,
        subject: output,
      })),
    ),
  repair: (_, flagged) => flagged.filter(({ note }) => note.writable).map(trim),
};

/** Blocks that are mostly a log or a stack trace, without their fences. */
function rawOutputIn(note: Note): RawOutput[] {
  const { lines, entries } = note;
  return entries.flatMap(({ kind, line: first, endLine: last }) => {
    if (last - first + 1 < FEWEST_LINES) return [];
    const block = lines
      .slice(first - 1, last)
      .map((source, offset) => ({ line: first + offset, text: source.replace(/^[\s>]+/, '').trimEnd() }))
      .filter(({ text }) => text !== '' && !FENCE.test(text));
    const output = block.filter(({ text }) => OUTPUT.test(text));
    if (output.length < FEWEST_LINES || output.length < block.length * SMALLEST_SHARE) return [];

    // Around output that is pasted bare, the words are the author's.
    const extent = kind === 'code' ? block : output;
    const [line, endLine] = [extent[0]?.line ?? first, extent.at(-1)?.line ?? last];
    const within = block.filter(each => each.line >= line && each.line <= endLine);
    const failures = within.filter(({ text }) => FAILURE.test(text) && !FRAME.test(text));
    const heading = block.find(each => each.line === line - 1 && FAILURE.test(each.text));
    const telling = heading ? [heading] : failures.slice(0, LINES_KEPT);
    return { note, line: heading?.line ?? line, endLine, telling: telling.map(each => each.line) };
  });
}

function trim({ note, line, endLine, telling, finding }: Flagged<RawOutput>): Draft {
  const { file } = note;
  const lines = (telling.length > 0 ? telling : [line]).map(kept => note.lines[kept - 1] ?? '');
  return tidyDraft([finding], {
    kind: 'trim-output',
    title: `Trim ${endLine - line + 1} lines of output in ${path.basename(file)}`,
    why: `${finding.message} The whole output goes to the archive, where search still finds it.`,
    evidence: [quoteLine(note, line)],
    // Short output in a note that loads on demand costs little, and may be an example.
    onRequest: note.role === 'topic' && endLine - line < LONG_OUTPUT,
    changes: [{ op: 'replace', file, line, endLine, lines, retire: { reason: 'It is raw output.' } }],
  });
}
