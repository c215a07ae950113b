import { sum } from '../base/collections';

/** Lines that say something. Spacing, quote style and closing punctuation are a formatter's business. */
function linesOf(text: string): Set<string> {
  const lines = text.split('\n').map(line => line.replace(/[\s;,'"]+/g, ''));
  return new Set(lines.filter(line => /[\p{L}\p{N}]/u.test(line)));
}

const weightOf = (lines: Iterable<string>): number => sum([...lines].map(line => line.length));

/** The share of the longer text that both have, by whole lines, from 0 to 1. */
export function similarity(a: string, b: string): number {
  const [first, second] = [linesOf(a), linesOf(b)];
  const shared = weightOf([...first].filter(line => second.has(line)));
  return shared && shared / Math.max(weightOf(first), weightOf(second));
}
