/** Renaming a note, or moving it to another folder or store, with every link to and from it. */
import path from 'node:path';
import { groupBy } from '../base/collections';
import { NightjarError } from '../base/errors';
import { isFolder, stat } from '../base/files';
import { isInside, looseName, relativePosix } from '../base/paths';
import { isIndexLine, rewrite, type TextEdit } from '../dream/tidy/changes';
import { addToIndex } from '../dream/tidy/add-to-index';
import { indexLine } from '../dream/tidy/new-notes';
import type { Change } from '../edits/draft';
import { importsOf } from '../memory/imports';
import { holdsTopics } from '../memory/kinds';
import { loadMemory } from '../memory/load';
import { entryAt, noteTitle, textField } from '../memory/metadata';
import { isMarkdown } from '../memory/note';
import { HAS_SCHEME, linkedPath, linkTarget, pointersIn, type Pointer } from '../memory/pointers';
import { INDEX_FILE, type Memory, type Note, type Span, type Store } from '../memory/types';
import { displayPath, type Project } from '../project/project';
import { transact } from '../review/writer/transact';
import type { Changed } from './asked';
import { findTarget } from './target';

interface Move {
  note: Note;
  from: Store;
  to: Store;
  file: string;
}

type Rewording = TextEdit & { note: Note };

/** `destination` is a new name, a path from the note's own folder, or the absolute path of a file or a folder. */
export async function moveNote(project: Project, source: string, destination: string): Promise<Changed> {
  const memory = loadMemory(project);
  const move = resolveMove(project, memory, source, destination);
  const { note, file } = move;
  const changes = plan(project, memory, move);
  const files = [...new Set([note.file, file, ...changes.map(change => change.file)])];
  const title = `Move ${path.basename(note.file)} to ${move.from === move.to ? relativePosix(move.to.dir, file) : displayPath(project, file)}`;
  const asRead = new Map(memory.stores.flatMap(({ notes }) => notes.map(({ file, text }) => [file, text] as const)));

  return transact(project, transaction => {
    const refusal = transaction.refusal(files);
    if (refusal !== undefined) throw new NightjarError(refusal);
    const changed = files.find(each => transaction.loom.text(each) !== asRead.get(each));
    if (changed !== undefined) throw new NightjarError(`${displayPath(project, changed)} has just changed. Try again.`);
    if (transaction.content(note.file)?.link !== undefined) throw new NightjarError(`${source} is a symlink.`);

    // The note is edited in its old place and then carried over whole, so it keeps its line ends, mode and age.
    const edited = transaction.edited(transaction.loom.reserve(changes));
    const content = edited.find(each => each.file === note.file)?.after ?? transaction.content(note.file);
    const others = edited.filter(each => each.file !== note.file);
    const contents = [{ file, after: content }, ...others, { file: note.file, after: undefined }];
    return { id: transaction.replace({ action: 'edit', kind: 'move', title }, contents), title, files };
  });
}

function resolveMove(project: Project, memory: Memory, source: string, destination: string): Move {
  const { note, store: from } = findTarget(project, memory, { file: source });
  if (note.role !== 'topic') throw new NightjarError(`The agent looks for ${path.basename(note.file)} where it is.`);
  const wanted = path.resolve(path.dirname(note.file), destination);
  const isIntoFolder = isFolder(wanted) || /[\\/]$/.test(destination);
  const file = isIntoFolder
    ? path.join(wanted, path.basename(note.file))
    : isMarkdown(wanted)
      ? wanted
      : `${wanted}.md`;
  const to = memory.stores.filter(holdsTopics).find(({ dir }) => isInside(dir, file));
  if (!to) throw new NightjarError(`${displayPath(project, file)} is not in a store of notes.`);
  if (/^(?:memory|readme)\.md$/i.test(path.basename(file)))
    throw new NightjarError(`A note cannot be called ${path.basename(file)}.`);
  if (stat(file)) throw new NightjarError(`${displayPath(project, file)} exists already.`);
  return { note, from, to, file };
}

function plan(project: Project, memory: Memory, move: Move): Change[] {
  const { note, from, to, file } = move;
  const incoming = pointersIn(from).filter(pointer => pointer.to === note);
  const listings = from === to ? [] : incoming.filter(isListing);
  const rewordings = [
    ...incoming
      .filter(pointer => !listings.some(({ from, span }) => from === pointer.from && span.line === pointer.span.line))
      .flatMap(pointer => retarget(pointer, move)),
    ...outgoingLinks(move),
    ...fromElsewhere(project, memory, move),
  ];
  const changes = [...groupBy(rewordings, each => each.note)].flatMap(([owner, edits]) => rewrite(owner, edits));
  if (from === to) return changes;

  const indexFile = to.index?.note.file ?? path.join(to.dir, INDEX_FILE);
  const carried = listings.map(({ from: index, span }) => {
    const source = index.lines[span.line - 1] ?? '';
    const { column, length, text } = relink(index, span, linkTarget(indexFile, file));
    return (source.slice(0, column - 1) + text + source.slice(column - 1 + length)).trimStart();
  });
  const lines =
    carried.length > 0 ? carried : [indexLine(indexFile, file, noteTitle(note), textField(note, 'description'))];
  const removals = listings.map(({ from: index, span: { line } }): Change => ({
    op: 'replace',
    file: index.file,
    line,
    endLine: line,
    lines: [],
  }));
  return [...changes, ...removals, addToIndex(to.dir, to.index, lines)];
}

/** A one-line item of the index that links to the note and to nothing else. */
function isListing(pointer: Pointer): boolean {
  const entry = pointer.from.role === 'index' ? entryAt(pointer.from, pointer.span.line) : undefined;
  if (entry?.kind !== 'item' || entry.blockEndLine !== entry.line || pointer.kind !== 'link') return false;
  return isIndexLine(pointer, entry) && entry.spans.filter(({ kind }) => kind === 'link').length === 1;
}

function retarget({ from, kind, span, target }: Pointer, { note, file }: Move): Rewording[] {
  const origin = from === note ? file : from.file;
  if (kind === 'link') return [relink(from, span, linkTarget(origin, file))];
  if (kind === 'name') {
    const relative = relativePosix(path.dirname(origin), file);
    // A bare name ends at a space, so such a name needs a link.
    const needsLink = relative.includes(' ') && span.kind === 'text';
    const text = needsLink ? `[${path.basename(file)}](${linkTarget(origin, file)})` : relative;
    return [{ ...span, note: from, length: span.text.length, text }];
  }
  // `[[name]]` goes by the note's `name`, which stays, or else by its file name.
  if (looseName(target) === looseName(textField(note, 'name') ?? '')) return [];
  return [
    {
      ...span,
      note: from,
      length: span.text.length,
      text: span.text.replace(target, () => path.basename(file, '.md')),
    },
  ];
}

function outgoingLinks({ note, file }: Move): Rewording[] {
  if (path.dirname(note.file) === path.dirname(file)) return [];
  return linksIn(note).flatMap(({ span, target }) =>
    target !== note.file && stat(target) ? relink(note, span, linkTarget(file, target)) : [],
  );
}

/** Links and imports in other stores, such as CLAUDE.md. */
function fromElsewhere({ surroundings }: Project, { stores }: Memory, { note, from, file }: Move): Rewording[] {
  const others = stores
    .filter(store => store !== from)
    .flatMap(({ notes }) => notes.filter(({ writable }) => writable));
  return others.flatMap(other => {
    const links = linksIn(other).filter(({ target }) => target === note.file);
    const imports = importsOf(other, surroundings).filter(imported => imported.file === note.file);
    const importPath = (written: string): string =>
      written.startsWith('~')
        ? `~/${relativePosix(surroundings.home, file)}`
        : relativePosix(path.dirname(other.file), file);
    return [
      ...links.map(({ span }) => relink(other, span, linkTarget(other.file, file))),
      ...imports.map(({ span }) => relink(other, span, importPath(span.text).replaceAll(' ', '\\ '))),
    ];
  });
}

function linksIn({ file, sections, entries }: Note): { span: Span; target: string }[] {
  return [...sections, ...entries]
    .flatMap(({ spans }) => spans)
    .filter(({ kind, text }) => kind === 'link' && !HAS_SCHEME.test(text) && !/^[#/]/.test(text))
    .map(span => ({ span, target: path.resolve(path.dirname(file), linkedPath(span.text)) }));
}

function relink(note: Note, span: Span, target: string): Rewording {
  return { ...span, note, length: span.text.length, text: target + (/#.*/.exec(span.text)?.[0] ?? '') };
}
