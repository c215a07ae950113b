/** Claude Code's transcript records. The format is internal to the client, so only known shapes are taken. */
import { decode, type RawLine } from '../lines';

export type Fields = Record<string, unknown>;

export function fieldsOf(value: unknown): Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value) ? (value as Fields) : {};
}

export function stringOf(value: unknown): string | undefined {
  return typeof value === 'string' ? value : undefined;
}

/** A torn or foreign line is a record without fields. */
export function parseRecord(line: RawLine): Fields {
  try {
    return fieldsOf(JSON.parse(decode(line)));
  } catch {
    return {};
  }
}

/** Most of a transcript's bytes are copies of requests and prompts, which this tells apart without parsing them. */
export function mayBeConversation(line: RawLine): boolean {
  return !line.startsWith('{"type":"api-request') && (line.includes('"message"') || line.includes('queued_command"'));
}

/** Content is a string or a list of blocks. */
export function blocksOf(content: unknown): Fields[] {
  if (typeof content === 'string') return [{ type: 'text', text: content }];
  return Array.isArray(content) ? content.map(fieldsOf) : [];
}

export function textsOf(content: unknown): string[] {
  return blocksOf(content).flatMap(block => (block.type === 'text' ? (stringOf(block.text) ?? []) : []));
}
