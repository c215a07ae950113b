/** How other people's text stands in a request. Each line of it has a prefix of ours, so none can pose as the brief. */
import { sum } from '../base/collections';
import { excerpt } from '../base/text';
import type { Commit } from '../repo/history';

const LONGEST_LINE = 280;
const LINE_BREAKS = /[\n\r\v\f\u0085\u2028\u2029]/g;

export const oneLine = (text: string): string => text.replace(LINE_BREAKS, ' ').replace(/\p{Surrogate}/gu, '\uFFFD');

export const bytesOf = (lines: readonly string[]): number => sum(lines.map(line => Buffer.byteLength(line) + 1));

/** A line of code. Of a long one, the part from a little before `focus` on. */
export function codeLine(number: number | '-', text: string, focus = 0): string {
  const body = text.trim();
  const indent = text.search(/\S|$/);
  const depth = text.startsWith('\t') ? indent : Math.ceil(indent / 2);
  const start = body.length > LONGEST_LINE ? Math.max(0, focus - indent - LONGEST_LINE / 4) : 0;
  const part = (start > 0 ? '…' : '') + body.slice(start, start + LONGEST_LINE);
  return oneLine(`${number}|${' '.repeat(Math.min(depth, 8))}${part}${start + LONGEST_LINE < body.length ? '…' : ''}`);
}

export function commitLine({ id, date, subject }: Commit): string {
  return oneLine(`commit ${id.slice(0, 7)} ${date} ${excerpt(subject, 110)}`);
}

/** The first lines that fit into `room` bytes. */
export function within(lines: readonly string[], room: number): string[] {
  let used = 0;
  return lines.filter(line => (used += Buffer.byteLength(line) + 1) <= room);
}

/** Many short names on few lines. */
export function wrapped(names: readonly string[]): string[] {
  const PER_LINE = 8;
  return Array.from({ length: Math.ceil(names.length / PER_LINE) }, (_, at) =>
    oneLine(`| ${names.slice(at * PER_LINE, (at + 1) * PER_LINE).join('  ')}`),
  );
}
