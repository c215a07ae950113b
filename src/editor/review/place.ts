import type { FileTexts } from '../../app/types';
import { splitLines } from '../../base/text';

/** Below a longer change, a thread would start out of sight. */
const MOST_LINES_ABOVE = 8;

/** The line (from 1) of one side with which the first change ends. Where that side lacks it, the line above the gap. */
export function lineOfChange({ before = '', after = '' }: FileTexts, side: 'before' | 'after'): number {
  const [lines, others] =
    side === 'before' ? [splitLines(before), splitLines(after)] : [splitLines(after), splitLines(before)];
  const start = lines.findIndex((line, at) => line !== others[at]);
  if (start < 0) return Math.max(lines.length, 1);
  const kept = new Set(others.slice(start).filter(line => line.trim() !== ''));
  const rest = lines.slice(start, start + MOST_LINES_ABOVE);
  const length = rest.findIndex(line => kept.has(line));
  return Math.max(start + (length < 0 ? rest.length : length), 1);
}
