/** Editing Nightjar's own fields by line. Every other byte of the note stays as it is. */
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { NightjarError } from '../base/errors';
import { FIELD, loadYaml } from './parse/front-matter';
import type { Lines, Note } from './types';

/** Plain words, dates and `true`. `undefined` removes the field. */
export type Fields = Record<string, string | boolean | undefined>;

const INDENT = '  ';
const METADATA = /^(["']?)metadata\1[ \t]*:(?:[ \t]+(?![ \t])(.*))?$/;

/** The note's lines with these fields under `metadata:`. Throws where the front matter cannot be edited safely. */
export function withFields(note: Pick<Note, 'file' | 'lines' | 'frontMatter'>, fields: Fields): string[] {
  const { file, lines, frontMatter } = note;
  const refuse = (reason: string): never => {
    throw new NightjarError(`The front matter of ${path.basename(file)} cannot be edited. ${reason}`);
  };
  if (frontMatter?.fault && frontMatter.fault.kind !== 'cut') refuse(`${frontMatter.fault.reason} Mend that first.`);

  const before = frontMatter ? lines.slice(frontMatter.line, frontMatter.endLine - 1) : [];
  const after = Object.entries(fields).reduce((yaml, [key, value]) => setField(yaml, key, value), before);
  if (!meansTheSame(before, after, fields)) refuse('Write `metadata:` as a block with one field on each line.');

  const body = lines.slice(frontMatter?.endLine);
  if (!frontMatter) return after.length === 0 ? [...lines] : ['---', ...after, '---', ...body];
  if (after.length === 0 && before.length > 0) return body;
  return [...lines.slice(0, frontMatter.line), ...after, ...lines.slice(frontMatter.endLine - 1)];
}

function setField(original: readonly string[], key: string, value: Fields[string]): string[] {
  // A flat key would come back to life when the nested one is removed.
  const yaml = original.filter(text => !isField(text, key, ''));
  const start = yaml.findIndex(text => METADATA.test(text.trimEnd()));
  const pair = `${key}: ${String(value)}`;
  if (start < 0) return value === undefined ? yaml : [...yaml, 'metadata:', INDENT + pair];
  if (METADATA.exec(yaml[start]?.trimEnd() ?? '')?.[2]?.startsWith('{')) return setInFlow(yaml, start, key, value);

  const outdented = yaml.findIndex((text, index) => index > start && /^[^\s#]/.test(text));
  const block = yaml.slice(start + 1, outdented < 0 ? undefined : outdented);
  const isContent = (text: string): boolean => /^\s+[^\s#]/.test(text);
  const indent = /^\s+/.exec(block.find(isContent) ?? '')?.[0] ?? INDENT;
  const existing = block.findIndex(text => isField(text, key, indent));
  if (existing < 0) {
    const end = start + 1 + block.findLastIndex(isContent) + 1;
    return value === undefined ? yaml : yaml.toSpliced(end, 0, indent + pair);
  }
  const at = start + 1 + existing;
  if (value !== undefined) return yaml.with(at, indent + pair + (/(?<! ) +#.*/.exec(yaml[at] ?? '')?.[0] ?? ''));
  const isLast = block.filter(isContent).length === 1;
  return yaml.filter((_, index) => index !== at && !(isLast && index === start));
}

function isField(text: string, key: string, indent: string): boolean {
  const match = FIELD.exec(text.trimEnd());
  return match?.[1] === indent && match[2] === key;
}

/** `metadata: { type: project }`, on one line. */
function setInFlow(yaml: readonly string[], at: number, key: string, value: Fields[string]): string[] {
  const text = yaml[at] ?? '';
  const existing = new RegExp(String.raw`([{,] ?)["']?${key}["']?: (?:"[^"]*"|'[^']*'|[^,}]*?)( ?[,}])`);
  const pair = `${key}: ${String(value)}`;
  if (existing.test(text)) {
    const without = (lead: string, trail: string): string =>
      lead.startsWith(',') ? trail : `{${trail.replace(',', '')}`;
    const edit = (_: string, lead: string, trail: string): string =>
      value === undefined ? without(lead, trail) : lead + pair + trail;
    return yaml.with(at, text.replace(existing, edit));
  }
  if (value === undefined) return [...yaml];
  const inner = text.slice(0, text.lastIndexOf('}')).trimEnd();
  return yaml.with(at, inner + (/[{,]$/.test(inner) ? '' : ', ') + pair + text.slice(inner.length));
}

/** The proof of an edit: YAML reads the new lines as the old ones with just these fields changed. */
function meansTheSame(before: readonly string[], after: readonly string[], fields: Fields): boolean {
  const split = (yaml: readonly string[]): { own: unknown[]; rest: unknown[] } => {
    const { metadata, ...flat } = loadYaml(yaml);
    const nested = { ...(metadata as Record<string, unknown> | null | undefined) };
    const others = (data: object): unknown[] => Object.entries(data).filter(([key]) => !(key in fields));
    return { own: Object.keys(fields).map(key => nested[key] ?? flat[key]), rest: [others(flat), others(nested)] };
  };
  try {
    return isDeepStrictEqual(split(after), { own: Object.values(fields), rest: split(before).rest });
  } catch {
    return false;
  }
}

/** The note's lines with these fields in comments at the end of an entry or a heading. */
export function withInlineFields(lines: readonly string[], at: Lines, fields: Fields): string[] {
  const keys = Object.keys(fields).join('|');
  const old = new RegExp(` ?<!-- ?(?:${keys})(?:: ?[^<>]{1,60}?)? ?-->`, 'g');
  const comments = Object.entries(fields)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => (value === true ? ` <!-- ${key} -->` : ` <!-- ${key}: ${String(value)} -->`));
  return lines.map((text, index) => {
    if (index + 1 < at.line || index + 1 > at.endLine) return text;
    const bare = text.replace(old, '');
    if (index + 1 < at.endLine) return bare;
    // Before a row's last bar and a heading's closing marks, or the comment would fall outside them.
    const end = bare.trimEnd().replace(/ ?(?<!\\)\|$| #{1,6}$/, '').length;
    return bare.slice(0, end) + comments.join('') + bare.slice(end);
  });
}
