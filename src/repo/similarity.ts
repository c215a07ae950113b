import { sum } from '../base/collections';

/** Lines that say something. Spacing, quote style and closing punctuation are a formatter's business. */
export function essentialLines(text: string): Set<string> {
  const lines = text.split('\n').map(line => line.replace(/[\s;,'"]+/g, ''));
  return new Set(lines.filter(line => /[\p{L}\p{N}]/u.test(line)));
}

const weightOf = (lines: Iterable<string>): number => sum([...lines].map(line => line.length));

/** The share of the longer text that both have, by whole lines, from 0 to 1. */
export function similarity(a: string, b: string): number {
  const [first, second] = [essentialLines(a), essentialLines(b)];
  const shared = weightOf([...first].filter(line => second.has(line)));
  return shared && shared / Math.max(weightOf(first), weightOf(second));
}

/** The share of `before` that `after` still has, from 0 to 1. */
export function shareLeft(before: string, after: string): number {
  const [old, now] = [essentialLines(before), essentialLines(after)];
  return weightOf([...old].filter(line => now.has(line))) / (weightOf(old) || 1);
}
