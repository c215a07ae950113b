import path from 'node:path';
import type { Entry, Note, Place } from './types';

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
export function inlineField(
  { lines }: Pick<Note, 'lines'>,
  { line, endLine }: Omit<Place, 'file'>,
  key: string,
): string | undefined {
  const comment = new RegExp(`<!-- ?${key}(?:: ?([^<>]{1,60}?))? ?-->`);
  const match = comment.exec(lines.slice(line - 1, endLine).join('\n'));
  return match ? (match[1] ?? 'true') : undefined;
}

export function isPinnedWhole(note: Pick<Note, 'frontMatter'>): boolean {
  return field(note, 'pinned') === true || /^(?:true|yes)$/i.test(textField(note, 'pinned') ?? '');
}

/** Whether the note, or any entry or heading that overlaps `place`, is pinned. With no place: whether any of it is. */
export function isPinned(note: Note, place?: Omit<Place, 'file'>): boolean {
  if (isPinnedWhole(note)) return true;
  if (!note.text.includes('pinned')) return false;
  const { line, endLine } = place ?? { line: 1, endLine: note.lines.length };
  const pins = (at: Omit<Place, 'file'>, lastLine: number): boolean =>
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
  const [heading] = note.sections;
  if (heading?.title && heading.line < (note.entries[0]?.line ?? Infinity)) return heading.title;
  const name = (textField(note, 'name') ?? path.basename(note.file, '.md')).replace(/^\S+$/, word =>
    word.replace(/[-_]+/g, ' '),
  );
  return name.charAt(0).toUpperCase() + name.slice(1);
}
