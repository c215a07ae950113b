/** JSON as people type it, with comments and trailing commas. */
import { parse, printParseErrorCode, type ParseError } from 'jsonc-parser';
import * as v from 'valibot';
import { NightjarError, messageOf } from '../base/errors';
import { isFile, readExactly } from '../base/files';

const SIZE_LIMIT_MB = 1;

/** A missing or empty file has no value. `fault` is a sentence; the value then holds what could be read. */
export function readJsonc(file: string): { value: unknown; fault?: string } {
  try {
    const text = isFile(file) ? readExactly(file, SIZE_LIMIT_MB).replace(/^\uFEFF/, '') : '';
    const errors: ParseError[] = [];
    const value: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
    const [error] = errors;
    if (!error) return { value };
    const line = text.slice(0, error.offset).split('\n').length;
    return { value, fault: `Line ${line} is not valid JSON (${printParseErrorCode(error.error)}).` };
  } catch (error) {
    return { value: undefined, fault: error instanceof RangeError ? 'It is nested too deeply.' : messageOf(error) };
  }
}

/** A file of Nightjar's that people write by hand. Any fault in it is an error that names its place. */
export function readChecked<T>(file: string, schema: v.GenericSchema<unknown, T>): T {
  const { value, fault } = readJsonc(file);
  if (fault !== undefined) throw new NightjarError(`${file}: ${fault}`);
  const result = v.safeParse(schema, value ?? {});
  if (result.success) return result.output;
  const [issue] = result.issues;
  throw new NightjarError(`${file}: ${v.getDotPath(issue) ?? 'the top level'}: ${issue.message}.`);
}
