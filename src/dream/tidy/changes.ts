/** Edits that several planners need. */
import path from 'node:path';
import { safeDump } from 'js-yaml';
import { uniqueBy } from '../../base/collections';
import { excerpt, kebab } from '../../base/text';
import { noteAt, type Snapshot } from '../../checks/snapshot';
import type { Change, Evidence, Harm, Retirement } from '../../edits/draft';
import { isLoaded } from '../../memory/budget';
import { entryAt } from '../../memory/metadata';
import { linkTarget, looseName, type Pointer } from '../../memory/pointers';
import { autoMemoryDir } from '../../memory/stores/auto';
import { INDEX_FILE, type Entry, type Note, type Place, type Store } from '../../memory/types';
import { continuing } from './list-form';

const HOOK_LENGTH = 110;

export interface TextEdit {
  line: number;
  column: number;
  length: number;
  text: string;
}

/** Rewrites parts of lines. Edits on one line become one change. */
export function rewrite(note: Note, edits: readonly TextEdit[]): Change[] {
  return uniqueBy(edits, edit => edit.line).map(({ line }) => {
    const rightToLeft = edits.filter(edit => edit.line === line).sort((a, b) => b.column - a.column);
    const rewritten = rightToLeft.reduce(
      (source, { column, length, text }) => source.slice(0, column - 1) + text + source.slice(column - 1 + length),
      note.lines[line - 1] ?? '',
    );
    return { op: 'replace', file: note.file, line, endLine: line, lines: [rewritten] };
  });
}

/** Takes lines out, with the blank line that would otherwise stand doubled. */
export function removeLines(note: Note, { line, endLine }: Omit<Place, 'file'>): Change & { op: 'replace' } {
  const isBlank = (at: number): boolean => note.lines[at - 1]?.trim() === '';
  const takesBlank = (line === 1 || isBlank(line - 1)) && isBlank(endLine + 1);
  return { op: 'replace', file: note.file, line, endLine: takesBlank ? endLine + 1 : endLine, lines: [] };
}

export function archiveLines(note: Note, place: Omit<Place, 'file'>, retire: Retirement): Change {
  return { ...removeLines(note, place), retire };
}

/** Takes an entry out to the archive, with all that is nested in it. */
export function archiveEntry(note: Note, { line, blockEndLine }: Entry, retire: Retirement): Change {
  return archiveLines(note, { line, endLine: blockEndLine }, retire);
}

/** Takes a note out to the archive, with its own lines in the index. Other links to it keep their words. */
export function archiveNote(snapshot: Snapshot, note: Note, retire: Retirement): Change[] {
  const all = snapshot.links.pointers.get(noteAt(snapshot, note).store) ?? [];
  const incoming = all.filter(({ from, to }) => to === note && from !== note && from.writable);
  const ownLines = incoming.flatMap(pointer => {
    const entry = entryAt(pointer.from, pointer.span.line);
    const isWithin = ({ from, span }: Pointer): boolean =>
      entry !== undefined && from === pointer.from && span.line >= entry.line && span.line <= entry.blockEndLine;
    const isOwn = entry && isIndexLine(pointer, entry) && all.filter(isWithin).every(({ to }) => !to || to === note);
    return isOwn ? [{ from: pointer.from, entry, isWithin }] : [];
  });
  const others = incoming.filter(
    pointer => pointer.kind !== 'wiki' && !ownLines.some(({ isWithin }) => isWithin(pointer)),
  );
  return [
    { op: 'remove', file: note.file, retire },
    ...uniqueBy(ownLines, ({ entry }) => entry).map(({ from, entry }) => archiveEntry(from, entry, retire)),
    ...uniqueBy(others, ({ from }) => from).flatMap(({ from }) =>
      rewrite(from, others.filter(other => other.from === from).flatMap(unlink)),
    ),
  ];
}

/** Whether the entry is there to point: a list item or row that opens with the pointer, or a short one in the index. */
export function isIndexLine({ from, span }: Pick<Pointer, 'from' | 'span'>, entry: Entry): boolean {
  const opensWithIt = entry.text.startsWith(span.label ?? span.text);
  return (
    entry.kind !== 'code' &&
    entry.kind !== 'paragraph' &&
    opensWithIt &&
    (from.role === 'index' || entry.line === entry.blockEndLine)
  );
}

/** `[words](target)` becomes `words`. */
export function unlink({ from, span }: Pick<Pointer, 'from' | 'span'>): TextEdit[] {
  const source = from.lines[span.line - 1] ?? '';
  if (span.kind !== 'link') return [];
  const middle = source.lastIndexOf('](', span.column);
  const start = source.lastIndexOf('[', middle);
  const end = source.indexOf(')', span.column - 1 + span.text.length);
  if (middle < 0 || start < 0 || end < 0) return [];
  return [{ line: span.line, column: start + 1, length: end + 1 - start, text: source.slice(start + 1, middle) }];
}

export interface NewNote {
  title: string;
  description: string;
  /** `type` and Nightjar's own fields. */
  metadata: Record<string, string | number | boolean>;
  body: string[];
}

/** A note in the agent's own format with its index line above the cut. Without a store it goes to auto memory. */
export function newNote(
  snapshot: Pick<Snapshot, 'project' | 'memory' | 'notes'>,
  note: NewNote,
  store?: Store,
): Change[] {
  const dir = store?.dir ?? autoMemoryDir(snapshot.project);
  const file = freeFile(snapshot, dir, note.title);
  const index = (store ?? snapshot.memory.stores.find(found => found.dir === dir))?.index;
  const line = indexLine(index?.note.file ?? path.join(dir, INDEX_FILE), file, note.title, note.description);
  return [{ op: 'create', file, lines: noteLines(file, note) }, addToIndex(dir, index, [line])];
}

export function noteLines(file: string, { description, metadata, body }: NewNote): string[] {
  const yaml = safeDump(
    { name: path.basename(file, '.md'), description, metadata },
    { lineWidth: -1, noCompatMode: true },
  );
  return ['---', ...yaml.trimEnd().split('\n'), '---', '', ...body];
}

export function indexLine(indexFile: string, file: string, title: string, hook = ''): string {
  const link = `- [${excerpt(title).replace(/[[\]]/g, '')}](${linkTarget(indexFile, file)})`;
  const addsToTitle = hook !== '' && hook.replaceAll('`', '').replace(/\.$/, '') !== excerpt(title);
  return addsToTitle ? `${link} — ${excerpt(hook, HOOK_LENGTH)}` : link;
}

/** Adds lines at the end of an index, or at the top of one that has no room there. */
export function addToIndex(dir: string, index: Store['index'], lines: string[]): Change {
  if (!index) return { op: 'insert', file: path.join(dir, INDEX_FILE), after: 0, lines };
  const { note, budget } = index;
  const fits =
    budget.lines + lines.length < budget.maxLines && budget.size + lines.join('\n').length + 4 < budget.maxSize;
  const last = note.entries.findLast(entry => entry.parentLine === undefined);
  if (fits || !last) {
    const after = note.lines.findLastIndex(text => text.trim() !== '') + 1;
    const continued = last?.blockEndLine === after ? continuing(note, last, lines) : undefined;
    return { op: 'insert', file: note.file, after, lines: continued ?? (after === 0 ? lines : ['', ...lines]) };
  }
  const [title] = note.sections;
  const firstItem = note.entries.find(
    entry => entry.kind === 'item' && entry.line <= budget.lastLoadedLine - lines.length,
  );
  if (firstItem) {
    const alike = continuing(note, firstItem, lines, { step: 0 }) ?? lines;
    return { op: 'insert', file: note.file, after: firstItem.line - 1, lines: alike };
  }
  const after = title && title.line < (note.entries[0]?.line ?? 0) ? title.line : (note.frontMatter?.endLine ?? 0);
  return { op: 'insert', file: note.file, after, lines: [...lines, ''] };
}

/** A file name for `title` that no note has, and none of `taken`. */
export function freeFile(
  { notes }: Pick<Snapshot, 'notes'>,
  dir: string,
  title: string,
  taken: readonly string[] = [],
): string {
  const used = new Set(
    [...notes.keys(), ...taken, path.join(dir, INDEX_FILE), path.join(dir, 'README.md')].map(looseName),
  );
  const stem = kebab(title) || 'note';
  for (let count = 1; ; count++) {
    const file = path.join(dir, count === 1 ? `${stem}.md` : `${stem}-${count}.md`);
    if (!used.has(looseName(file))) return file;
  }
}

/** The harm of something false at these places. */
export function harmOfFalse(snapshot: Snapshot, places: readonly Pick<Place, 'file' | 'line'>[]): Harm {
  const loaded = places.some(place => {
    const { store, note } = noteAt(snapshot, place);
    return isLoaded(store, note, place.line);
  });
  return loaded ? 'loaded-and-false' : 'false';
}

export function quoteLine(note: Note, line: number): Evidence {
  return { quote: excerpt(note.lines[line - 1] ?? '', 200), file: note.file, line };
}
