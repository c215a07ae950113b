/** The edits that keep every reference to and from a note whole when it moves. */
import path from 'node:path';
import { areOutsideImportsApproved } from '../agents/claude/instructions/options';
import type { ProjectWalk } from '../agents/locate';
import { writableTest } from '../agents/writable';
import { groupBy } from '../base/collections';
import { readText, realTarget } from '../base/files';
import { isInside } from '../base/paths';
import type { Change } from '../edits/draft';
import { allNotes, isInstruction } from '../memory/kinds';
import { entryAt, noteTitle, textField } from '../memory/metadata';
import { markdownFiles, readNote } from '../memory/note';
import { namesNote, resolverFor } from '../memory/pointers';
import { INDEX_FILE, type Memory, type Note, type Store } from '../memory/types';
import { displayPath, type Project } from '../project/project';
import { addToIndex } from '../repairs/add-to-index';
import { isIndexLine, replaceLine, reworded, rewriteWords } from '../repairs/changes';
import { indexLine } from '../repairs/new-notes';
import { referenceFinder, respell, type Ends, type Reference } from './references';
import type { Redirected } from './unreachable';

export interface Move {
  note: Note;
  from: Store;
  to: Store;
  file: string;
}

interface Relinked {
  changes: Change[];
  /** A sentence for each reference that no edit can keep. */
  broken: string[];
  /** The references that are kept whole on this machine. */
  redirected: Redirected[];
  /** The files as they were when the changes were planned. */
  read: Note[];
}

export function relink(project: Project, memory: Memory, walk: ProjectWalk, move: Move): Relinked {
  const { note, from, to, file } = move;
  const outsiders = outsidersNaming(project, memory, walk, note);
  const read = [...allNotes(memory), ...outsiders];
  const references = [
    ...memory.stores.flatMap(store => store.notes.flatMap(referenceFinder(project, namesFor(memory, store, move)))),
    ...outsiders.flatMap(referenceFinder(project, [])),
  ];
  const endsOf = endsAfter(memory, move);
  const listings = from === to ? [] : references.filter(each => isListing(each, references, move));

  const planned = references
    .filter(reference => !listings.includes(reference))
    .map(reference => ({ reference, edits: respell(project, reference, endsOf(reference)) }))
    .filter(({ edits }) => edits?.length !== 0);
  const kept = planned.filter(({ reference, edits }) => edits && reference.from.writable);
  const named = ({ from, span }: Reference): string =>
    `${displayPath(project, from.file)}:${span.line}: "${span.text}"`;
  const leaving = kept.map(({ reference }) => reference).filter(each => comesToLeave(project, each, endsOf(each)));
  const broken = planned.flatMap(({ reference, edits }) => {
    const why = whyBroken(project, reference, { isSpelt: !!edits, leaves: leaving.includes(reference) });
    return why === undefined ? [] : `${named(reference)} cannot be kept whole, since ${why}.`;
  });
  broken.push(...read.flatMap(other => unreadableNaming(project, other, note)));
  const redirected = kept.map(({ reference }) => ({
    name: named(reference),
    before: reference,
    after: endsOf(reference),
  }));
  const changes = [...groupBy(kept, ({ reference }) => reference.from)].flatMap(([owner, all]) => {
    const edits = all.flatMap(each => each.edits ?? []);
    return rewriteWords(owner, edits);
  });
  if (from === to) return { changes, broken, redirected, read };

  const indexFile = to.index?.note.file ?? path.join(to.dir, INDEX_FILE);
  const carried = listings.map(listing => {
    const edits = respell(project, listing, endsOf(listing, indexFile, to)) ?? [];
    return reworded(listing.from.lines[listing.span.line - 1] ?? '', edits).trimStart();
  });
  const lines =
    carried.length > 0 ? carried : [indexLine(indexFile, file, noteTitle(note), textField(note, 'description'))];
  const removals = listings.map(({ from, span }) => replaceLine(from.file, span.line));
  return { changes: [...changes, ...removals, addToIndex(to.dir, to.index, lines)], broken, redirected, read };
}

function comesToLeave({ checkout }: Project, before: Reference, after: Ends): boolean {
  const leaves = ({ origin, file }: Pick<Ends, 'origin' | 'file'>): boolean =>
    isInside(checkout, origin) && !isInside(checkout, realTarget(file));
  return leaves(after) && !leaves(before);
}

function whyBroken(
  project: Project,
  { from, kind }: Reference,
  { isSpelt, leaves }: Record<'isSpelt' | 'leaves', boolean>,
): string | undefined {
  if (!from.writable) return 'Nightjar may not write that file';
  if (!isSpelt) return 'front matter cannot hold a link';
  const isSkipped = kind === 'import' && leaves && isInstruction(from) && !areOutsideImportsApproved(project);
  return isSkipped ? 'you have not allowed the agent to import from outside the project' : undefined;
}

function unreadableNaming(project: Project, { file, unreadable }: Note, note: Note): string[] {
  const text = unreadable === undefined ? '' : (readText(file) ?? '');
  const names = [path.basename(note.file, '.md'), textField(note, 'name')];
  if (!namesNote(text, note.file) && !names.some(name => name && text.includes(`[[${name}`))) return [];
  return [`${displayPath(project, file)} names the note, and cannot be changed. ${unreadable ?? ''}`];
}

/** Skills, subagents and the project's documents are not memory, but may lead to a note. */
function outsidersNaming(project: Project, memory: Memory, { dirs, documents }: ProjectWalk, note: Note): Note[] {
  const isWritable = writableTest(project);
  const known = new Set(allNotes(memory).map(({ realFile }) => realFile));
  const agentFiles = [project.agentDir, ...dirs.map(dir => path.join(dir, '.claude'))].flatMap(dir =>
    ['agents', 'commands', 'skills'].flatMap(name => markdownFiles(path.join(dir, name))),
  );
  return [...groupBy([...documents, ...agentFiles], realTarget)]
    .filter(([realFile]) => !known.has(realFile) && namesNote(readText(realFile) ?? '', note.file))
    .map(([realFile, [file]]) => ({
      ...readNote({ file, role: 'topic' }, realFile, project.surroundings),
      writable: isWritable(file),
    }));
}

/** Where a store's mere names are looked up. Instructions can mean the note, if nothing else has its file name. */
function namesFor({ stores, markdownNames }: Memory, store: Store, { note, from }: Move): Store[] {
  if (store.holdsTopics) return [store];
  const name = path.basename(note.file);
  const hasTwin = stores.some(({ notes }) => notes.some(each => each !== note && path.basename(each.file) === name));
  const isOwn = store.scope === from.scope && !store.plainText;
  return isOwn && !hasTwin && !markdownNames.has(name) ? [{ ...from, notes: [note] }] : [];
}

function endsAfter({ stores }: Memory, move: Move): (reference: Reference, origin?: string, store?: Store) => Ends {
  const { note, from, to, file } = move;
  const moved = { ...note, file };
  const storeOf = new Map(stores.flatMap(store => store.notes.map(each => [each.file, store] as const))).set(file, to);
  const resolvers = new Map(
    stores
      .filter(store => store.holdsTopics)
      .map(store => {
        const notes = [...store.notes.filter(each => each !== note), ...(store === to ? [moved] : [])];
        return [store, resolverFor({ ...store, notes })];
      }),
  );
  const fromInstructions = resolverFor({ ...from, notes: from === to ? [moved] : [] });
  const after = (old: string): string => (realTarget(old) === note.realFile ? file : old);

  return (reference, origin = after(reference.origin), store = storeOf.get(origin)) => {
    const target = after(reference.file);
    const resolve = (store && resolvers.get(store)) ?? fromInstructions;
    return { origin, file: target, together: store === storeOf.get(target), resolve };
  };
}

/** A one-line item of the index that leads to the note and to nothing else. */
function isListing(reference: Reference, all: readonly Reference[], { note, from: store }: Move): boolean {
  const { from, span, file } = reference;
  const entry = from === store.index?.note && file === note.file ? entryAt(from, span.line) : undefined;
  if (entry?.kind !== 'item' || entry.blockEndLine !== entry.line || !isIndexLine(reference, entry)) return false;
  return !all.some(other => other !== reference && other.from === from && other.span.line === span.line);
}
