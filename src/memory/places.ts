/** Ranges of lines, and positions in them. */
import type { Lines, Note, Span } from './types';

/** Whether `inner` starts within `outer`. */
export function holds(outer: Lines, inner: { line: number }): boolean {
  return outer.line <= inner.line && inner.line <= outer.endLine;
}

export function overlap(a: Lines, b: Lines): boolean {
  return a.line <= b.endLine && b.line <= a.endLine;
}

export function placeKey({ file, line, column }: { file: string; line: number; column: number }): string {
  return `${line}:${column} ${file}`;
}

/** The Markdown of these lines, as written. */
export function markdownAt({ lines }: Pick<Note, 'lines'>, { line, endLine }: Lines): string {
  return lines.slice(line - 1, endLine).join('\n');
}

export function onlyBlankBetween({ lines }: Note, after: number, before: number): boolean {
  return lines.slice(after, before - 1).every(text => text.trim() === '');
}

/** Ranges that overlap, or have only blank lines between them, become one. */
export function joinRanges(note: Note, ranges: readonly Lines[]): Lines[] {
  const joined: Lines[] = [];
  for (const { line, endLine } of ranges.toSorted((a, b) => a.line - b.line)) {
    const last = joined.at(-1);
    if (last && onlyBlankBetween(note, last.endLine, line)) last.endLine = Math.max(last.endLine, endLine);
    else joined.push({ line, endLine });
  }
  return joined;
}

/** The inline content of its headings and entries. */
export function spansOf({ sections, entries }: Note): Span[] {
  return [...sections, ...entries].sort((a, b) => a.line - b.line).flatMap(({ spans }) => spans);
}

/** Whether a position lies within some words of a line. */
export function startsWithin(
  at: Pick<Span, 'line' | 'column'>,
  words: Pick<Span, 'line' | 'column' | 'text'>,
): boolean {
  return at.line === words.line && at.column >= words.column && at.column < words.column + words.text.length;
}
