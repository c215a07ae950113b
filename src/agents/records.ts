/** Reads lines and JSON whose shape another program decides. What does not fit gives nothing. */
import fs from 'node:fs';
import { retryWhileHeld } from '../base/held';

export type JsonObject = Record<string, unknown>;

export function parseJson(text: unknown): unknown {
  try {
    return typeof text === 'string' ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}

export function fieldsOf(value: unknown): JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value) ? (value as JsonObject) : {};
}

export function stringOf(value: unknown): string | undefined {
  return typeof value === 'string' ? value : undefined;
}

/** Content is a string or a list of blocks. */
export function contentBlocks(content: unknown): JsonObject[] {
  if (typeof content === 'string') return [{ type: 'text', text: content }];
  return Array.isArray(content) ? content.map(fieldsOf) : [];
}

export function textsOf(content: unknown): string[] {
  return contentBlocks(content).flatMap(block => (block.type === 'text' ? (stringOf(block.text) ?? []) : []));
}

const FIRST_READ = 32 * 1024;
const LATER_READS = 96 * 1024;
/** A longer record is an embedded file. Holding it would cost more memory than the rest of a dream. */
const LONGEST_LINE = 16 * 1024 * 1024;
const NOT_ASCII = /[\x80-\xff]/;
const UTF8 = new TextDecoder();

/** A line with one character for each byte. Searching it for ASCII works, and costs far less than decoding it. */
export type RawLine = string;

export function decode(line: RawLine): string {
  return NOT_ASCII.test(line) ? UTF8.decode(Buffer.from(line, 'latin1')) : line;
}

/** An overlong line comes out empty, which keeps the count right. */
export function* readLines(file: string): Generator<RawLine> {
  const descriptor = retryWhileHeld(() => fs.openSync(file, 'r'), ['EBUSY']);
  try {
    const buffer = Buffer.allocUnsafe(LATER_READS);
    let unfinished = '';
    let isOverlong = false;
    for (let size = FIRST_READ; ; size = LATER_READS) {
      const chunk = buffer.toString('latin1', 0, fs.readSync(descriptor, buffer, 0, size, null));
      if (chunk === '') break;
      let start = 0;
      for (let end = chunk.indexOf('\n'); end !== -1; end = chunk.indexOf('\n', start)) {
        yield isOverlong ? '' : unfinished + chunk.slice(start, end);
        [unfinished, isOverlong, start] = ['', false, end + 1];
      }
      isOverlong ||= unfinished.length > LONGEST_LINE;
      unfinished = isOverlong ? '' : unfinished + chunk.slice(start);
    }
    if (unfinished !== '') yield unfinished;
  } finally {
    fs.closeSync(descriptor);
  }
}
