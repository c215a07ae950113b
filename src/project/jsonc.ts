import { parse, printParseErrorCode, type ParseError } from 'jsonc-parser';
import { readText } from '../base/files';

/** Reads JSON as people type it, with comments and trailing commas. A missing or empty file has no value. */
export function readJsonc(file: string): { value: unknown; fault?: string } {
  const text = readText(file) ?? '';
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [error] = errors;
  if (!error) return { value };
  const line = text.slice(0, error.offset).split('\n').length;
  return { value, fault: `line ${line} is not valid JSON (${printParseErrorCode(error.error)})` };
}
