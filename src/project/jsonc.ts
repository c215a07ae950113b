/** JSON as people type it, with comments and trailing commas. */
import { parse, printParseErrorCode, type ParseError } from 'jsonc-parser';
import * as v from 'valibot';
import { NightjarError, messageOf } from '../base/errors';
import { isFile, readExactly } from '../base/files';

const SIZE_LIMIT_MB = 1;
const TYPE_NAMES: Partial<Record<string, string>> = {
  Array: 'a list',
  Object: 'an object',
  boolean: 'true or false',
  number: 'a number',
  string: 'text',
};

/** `fault` is a sentence. With one, the value holds what could be read. */
export interface ParsedJson {
  value: unknown;
  fault?: string;
}

/** An empty text has no value. */
export function parseJsonc(text: string, { strict = false } = {}): ParsedJson {
  try {
    const errors: ParseError[] = [];
    const value: unknown = parse(text.replace(/^\uFEFF/, ' '), errors, {
      allowTrailingComma: !strict,
      disallowComments: strict,
      allowEmptyContent: true,
    });
    const [error] = errors;
    if (!error) return { value };
    const line = text.slice(0, error.offset).split('\n').length;
    return { value, fault: `Line ${line} is not valid JSON (${printParseErrorCode(error.error)}).` };
  } catch (error) {
    if (error instanceof RangeError) return { value: undefined, fault: 'It is nested too deeply.' };
    throw error;
  }
}

function readJsonc(file: string): ParsedJson {
  try {
    return parseJsonc(isFile(file) ? readExactly(file, SIZE_LIMIT_MB) : '');
  } catch (error) {
    return { value: undefined, fault: messageOf(error) };
  }
}

/** A file of Nightjar's that people write by hand. Any fault in it is an error that names its place. */
export function readChecked<T>(file: string, schema: v.GenericSchema<unknown, T>): T {
  const { value, fault } = readJsonc(file);
  if (fault !== undefined) throw new NightjarError(`${file}: ${fault}`);
  const result = v.safeParse(schema, value ?? {});
  if (result.success) return result.output;
  throw new NightjarError(`${file}: ${describeIssue(result.issues[0])}`);
}

export function describeIssue(issue: v.BaseIssue<unknown>): string {
  return `${v.getDotPath(issue) ?? 'the top level'} ${complaintOf(issue)}.`;
}

function complaintOf({ kind, expected, received, message }: v.BaseIssue<unknown>): string {
  if (kind !== 'schema' || expected === null) return `is not valid (${message})`;
  if (received === 'undefined') return 'is missing';
  const wanted = TYPE_NAMES[expected] ?? `one of ${expected.slice(1, -1).replaceAll(' | ', ', ')}`;
  return `must be ${wanted}, not ${TYPE_NAMES[received] ?? received}`;
}

interface UnknownKey {
  /** With the keys above it, as in `model.backend`. */
  key: string;
  known: string[];
}

/** The keys that `readChecked` passes over. */
export function unknownKeys(file: string, schema: v.GenericSchema): UnknownKey[] {
  return keysOutside(schema, readJsonc(file).value).filter(({ key }) => key !== '$schema');
}

function keysOutside(schema: v.GenericSchema, value: unknown, above = ''): UnknownKey[] {
  if ('wrapped' in schema) return keysOutside(schema.wrapped as v.GenericSchema, value, above);
  if (!('entries' in schema) || typeof value !== 'object' || value === null) return [];
  const entries = new Map(Object.entries(schema.entries as Record<string, v.GenericSchema>));
  return Object.entries(value).flatMap(([key, inner]) => {
    const entry = entries.get(key);
    return entry ? keysOutside(entry, inner, `${above}${key}.`) : { key: above + key, known: [...entries.keys()] };
  });
}
