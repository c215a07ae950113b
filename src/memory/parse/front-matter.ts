import matter from 'gray-matter';
import { CORE_SCHEMA, safeLoad, YAMLException } from 'js-yaml';
import { isFrontMatterMark } from '../kinds';
import { LIMITS } from '../limits';
import type { FrontMatter } from '../types';

type Data = FrontMatter['data'];

/** `key: value` on one line: the indent, the key, and the value as typed. */
export const FIELD = /^([ \t]*)([\w.-]+):(?:[ \t]+(?![ \t])(.*))?$/;
const KNOWN_FIELD = /^(name|description|type|metadata|paths|globs):/;

export function parseFrontMatter(lines: readonly string[]): FrontMatter | undefined {
  const open = openingMark(lines);
  if (open === undefined) return undefined;
  const close = lines.findIndex((text, index) => index > open && isFrontMatterMark(text));
  if (close < 0) return unclosed(lines, open);

  const line = open + 1;
  const yaml = lines.slice(line, close);
  const { data, fault } = readYaml(yaml, line + 1);
  const misplaced = { kind: 'misplaced', line, reason: 'It does not start on line 1.' } as const;
  return { line, endLine: close + 1, data, fault: fault ?? (open > 0 ? misplaced : cutDescription(yaml, line + 1)) };
}

/** On line 1, or else below nothing but blank lines and a title, where a known field must follow. */
function openingMark(lines: readonly string[]): number | undefined {
  if (isFrontMatterMark(lines[0])) return 0;
  const first = lines.findIndex(text => text.trim() !== '' && !text.startsWith('# '));
  return isFrontMatterMark(lines[first]) && KNOWN_FIELD.test(lines[first + 1] ?? '') ? first : undefined;
}

function unclosed(lines: readonly string[], open: number): FrontMatter | undefined {
  if (!KNOWN_FIELD.test(lines[open + 1] ?? '')) return undefined;
  const after = lines.findIndex((text, index) => index > open && !FIELD.test(text) && !/^\s+\S/.test(text));
  const endLine = after < 0 ? lines.length : after;
  const fault = { kind: 'unclosed', line: open + 1, reason: 'Its closing --- is missing.' } as const;
  return { line: open + 1, endLine, data: salvage(lines.slice(open + 1, endLine)), fault };
}

function readYaml(yaml: readonly string[], firstLine: number): Pick<FrontMatter, 'data' | 'fault'> {
  try {
    return { data: loadYaml(yaml) };
  } catch (error) {
    const { reason = 'it cannot be read', mark } = error as { reason?: string; mark?: { line: number } };
    // gray-matter hands over the text from the end of the opening mark, so the parser's line 1 is our first.
    const line = firstLine + Math.min(Math.max((mark?.line ?? 1) - 1, 0), yaml.length - 1);
    return { data: salvage(yaml), fault: { kind: 'invalid', line, reason: `It is not valid YAML: ${reason}.` } };
  }
}

/** The core schema leaves dates as they were typed. */
export function loadYaml(yaml: readonly string[], { repeatedKeys = false } = {}): Data {
  const engines = {
    yaml: (text: string): object => safeLoad(text, { schema: CORE_SCHEMA, json: repeatedKeys }) as object,
  };
  const data: unknown = matter(['---', ...yaml, '---'].join('\n'), { engines }).data;
  if (isTooLarge(data)) throw new YAMLException(`it expands to more than ${LIMITS.frontMatterValues} values`);
  return typeof data === 'object' && data !== null && !Array.isArray(data) ? (data as Data) : {};
}

/** Nothing, if it is not valid YAML. */
export function tryYaml(...args: Parameters<typeof loadYaml>): Data | undefined {
  try {
    return loadYaml(...args);
  } catch {
    return undefined;
  }
}

/** With aliases, a few lines can stand for billions of values, or hold themselves. */
function isTooLarge(data: unknown): boolean {
  const values = [data];
  for (const value of values) {
    if (typeof value !== 'object' || value === null) continue;
    for (const child of Object.values(value)) if (values.push(child) > LIMITS.frontMatterValues) return true;
  }
  return false;
}

/** The one-line fields of YAML that does not parse, two levels deep. */
function salvage(yaml: readonly string[]): Data {
  const data = new Map<string, unknown>();
  let parent: Data | undefined;
  for (const text of yaml) {
    const [, indent, key, value] = FIELD.exec(text.trimEnd()) ?? [];
    if (key === undefined) continue;
    if (indent && parent) Object.assign(parent, { [key]: salvageValue(value ?? '') });
    else if (value === undefined) data.set(key, (parent = {}));
    else data.set(key, salvageValue(value));
  }
  return Object.fromEntries(data);
}

function salvageValue(value: string): unknown {
  const read = tryYaml([`value: ${value}`]);
  return read ? read.value : value;
}

function cutDescription(yaml: readonly string[], firstLine: number): FrontMatter['fault'] {
  const index = yaml.findIndex(text => /^(?:name|description):[ \t]+[^\s"'|>]/.test(text) && / #\S/.test(text));
  if (index < 0) return undefined;
  return { kind: 'cut', line: firstLine + index, reason: 'YAML takes " #" for a comment and cuts the value there.' };
}
