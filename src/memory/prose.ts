import { groupBy } from '../base/collections';
import type { Entry, Span } from './types';

/** Stands for each character of what is left out, so that the words around it do not join up. */
const HIDDEN = '□';
const QUOTATION = /"[^"]{1,200}"|“[^“”]{1,200}”|‘[^‘’]{1,200}’|(?<!\w)'[^']{1,200}'(?!\w)|「[^「」]{1,200}」/g;

const CONTEXT = 80;

export interface ProseLine {
  line: number;
  /** Each character stands at its column in the file. */
  text: string;
}

/** What the author says in their own voice: without Markdown, quotations, struck text and, unless asked for, code. */
export function proseLines(spans: readonly Span[], { withCode = false } = {}): ProseLine[] {
  const shown = spans.filter(({ kind }) => kind === 'text' || kind === 'code');
  let whole = '';
  const byLine = groupBy(shown, span => span.line);
  for (const onLine of byLine.values()) {
    const start = whole.length;
    for (const { kind, text, column, struck } of onLine) {
      const isHidden = struck || (kind === 'code' && !withCode);
      whole = whole.padEnd(start + column - 1) + (isHidden ? HIDDEN.repeat(text.length) : text);
    }
    whole += '\n';
  }
  // A quotation may run over a line end.
  const texts = whole.replace(QUOTATION, quotation => quotation.replace(/[^\n]/g, HIDDEN)).split('\n');
  return [...byLine.keys()].map((line, at) => ({ line, text: texts[at] ?? '' }));
}

export interface ProseMatch {
  /** The matched words and their place. */
  at: { file: string; line: number; column: number; text: string };
  groups: Record<string, string | undefined>;
  /** Some of the line on either side. */
  before: string;
  after: string;
}

/** The matches of a global pattern in an entry's prose and inline code. */
export function matchesInProse({ file, kind, spans }: Entry, pattern: RegExp): ProseMatch[] {
  return (kind === 'code' ? [] : proseLines(spans, { withCode: true })).flatMap(({ line, text: source }) =>
    [...source.matchAll(pattern)].map(({ 0: text, index, groups = {} }) => ({
      at: { file, line, column: index + 1, text },
      groups,
      before: source.slice(Math.max(0, index - CONTEXT), index),
      after: source.slice(index + text.length, index + text.length + CONTEXT),
    })),
  );
}
