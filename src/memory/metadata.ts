import path from 'node:path';
import { capitalized } from '../base/text';
import { markdownAt } from './places';
import type { Entry, Lines, Note } from './types';

/** A front-matter field. The agent moves fields under `metadata:` when it rewrites a note, so both levels count. */
export function field({ frontMatter }: Pick<Note, 'frontMatter'>, key: string): unknown {
  const data = frontMatter?.data;
  const nested = data?.metadata;
  return (
    (typeof nested === 'object' && nested !== null ? (nested as Record<string, unknown>)[key] : undefined) ??
    data?.[key]
  );
}

export function textField(note: Pick<Note, 'frontMatter'>, key: string): string | undefined {
  const value = field(note, key);
  return typeof value === 'string' || typeof value === 'number' ? String(value).trim() || undefined : undefined;
}

/** Fields of an inline entry or a heading stand in a comment on its line: `<!-- pinned -->`, `<!-- expires: 2027-01-31 -->`. */
export function inlineField(note: Pick<Note, 'lines'>, at: Lines, key: string): string | undefined {
  const comment = new RegExp(`<!-- ?${key}(?:: ?([^<>]{1,60}?))? ?-->`);
  const match = comment.exec(markdownAt(note, at));
  return match ? (match[1] ?? 'true') : undefined;
}

export function isPinnedWhole(note: Pick<Note, 'frontMatter'>): boolean {
  return field(note, 'pinned') === true || /^(?:true|yes)$/i.test(textField(note, 'pinned') ?? '');
}

/** Whether the note, or any entry or heading that overlaps `place`, is pinned. With no place: whether any of it is. */
export function isPinned(note: Note, place?: Lines): boolean {
  if (isPinnedWhole(note)) return true;
  if (!note.text.includes('pinned')) return false;
  const { line, endLine } = place ?? { line: 1, endLine: note.lines.length };
  const pins = (at: Lines, lastLine: number): boolean =>
    at.line <= endLine && lastLine >= line && inlineField(note, at, 'pinned') === 'true';
  return (
    note.entries.some(entry => pins(entry, entry.blockEndLine)) ||
    note.sections.some(section => pins({ line: section.line, endLine: section.line }, section.endLine))
  );
}

/** The innermost entry on a line. */
export function entryAt({ entries }: Pick<Note, 'entries'>, line: number): Entry | undefined {
  return entries.findLast(entry => entry.line <= line && line <= entry.endLine);
}

/** What to call a note: its opening heading, else its `name`, else its file name. */
export function noteTitle(note: Note): string {
  const [heading, ...others] = note.sections;
  // The first of several sections names only itself.
  const isOverAll = others.every(({ level }) => level > (heading?.level ?? 0)) || heading?.level === 1;
  if (heading?.title && isOverAll && heading.line < (note.entries[0]?.line ?? Infinity)) return heading.title;
  const name = (textField(note, 'name') ?? path.basename(note.file, '.md')).replace(/^\S+$/, word =>
    word.replace(/[-_]+/g, ' '),
  );
  return capitalized(name);
}
