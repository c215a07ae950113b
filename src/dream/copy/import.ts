/** Turns a reorganised copy of a store into proposals, so that whatever another tool did is reviewed like a dream. */
import path from 'node:path';
import { loadMemory } from '../../agents/load';
import { NightjarError } from '../../base/errors';
import { isFolder, realPath, realTarget, stat } from '../../base/files';
import { isInside, pathKey, relativePosix } from '../../base/paths';
import { splitLines } from '../../base/text';
import type { Change, Draft } from '../../edits/draft';
import { LIMITS } from '../../memory/limits';
import { isPinned } from '../../memory/metadata';
import { markdownFiles, parseNothing, readNote } from '../../memory/note';
import type { Note } from '../../memory/types';
import type { Project } from '../../project/project';
import { textIfKept } from '../../state/blobs';
import { enqueue } from '../../state/enqueue';
import { readEntries, type FileVersion } from '../../state/journal';
import type { Proposal } from '../../state/proposal';
import { recordOutsideChanges } from '../../state/seen';
import { draftOf } from './drafts';
import { claimsIn, groupPieces } from './groups';
import { piecesOf, type Piece } from './pieces';
import { originalOf } from './store';

/** The lines of each note, by its path in the store, with `/`. */
export type Notes = ReadonlyMap<string, string[]>;

export interface Copy {
  /** Its name in a sentence. */
  origin: string;
  notes: Notes;
  madeMs: number;
  /** It has seen nothing that was written to the store after this. */
  takenMs?: number;
  /** What it was made from, where that is not the store itself. Whatever only the store holds is then left alone. */
  base?: Notes;
}

export interface Imported {
  /** The folder that the proposals change. */
  store: string;
  proposals: Proposal[];
  /** Differences that are not up for review now. */
  left: { title: string; why: string }[];
}

const LEFT_BECAUSE = { waiting: 'it waits for an open proposal on the same lines', rejected: 'it was rejected before' };

export function importFolder(project: Project, dir: string, store?: string): Imported {
  if (!isFolder(dir)) throw new NightjarError(`${dir} is not a folder.`);
  const files = markdownFiles(dir);
  if (files.length === 0) throw new NightjarError(`${dir} holds no Markdown notes.`);
  if (files.length > LIMITS.notesPerStore)
    throw new NightjarError(`${dir} holds more than ${LIMITS.notesPerStore} notes.`);
  const notes = files.map(file =>
    readNote({ file, role: 'topic', parse: parseNothing }, realPath(file) ?? file, project.surroundings),
  );
  // Passing over it would read as its removal.
  const broken = notes.find(note => note.unreadable);
  if (broken) throw new NightjarError(`${broken.file}: ${broken.unreadable ?? ''}`);

  const copy = {
    origin: `the copy in ${path.basename(dir)}`,
    notes: new Map(notes.map(note => [relativePosix(dir, note.file), note.lines])),
    madeMs: Math.max(...notes.map(note => note.modifiedMs)),
    // Copying may keep a file's modification time, but never this one.
    takenMs: Math.min(...files.map(file => stat(file)?.ctimeMs ?? Infinity)),
  };
  return importCopy(project, copy, { store, from: dir });
}

export function importCopy(project: Project, copy: Copy, { store, from }: { store?: string; from?: string }): Imported {
  const memory = loadMemory(project);
  const original = originalOf(project, memory, store);
  if (from !== undefined && overlap(realTarget(from), realTarget(original.dir))) {
    throw new NightjarError(`${from} overlaps the store itself. Keep the copy somewhere else.`);
  }

  const keyOf = (name: string): string => pathKey(name.normalize('NFC'), project.surroundings);
  const byKey = (notes: Notes): Notes => new Map([...notes].map(([name, lines]) => [keyOf(name), lines]));
  const [copied, base] = [byKey(copy.notes), copy.base && byKey(copy.base)];
  const own = new Map(original.notes.map(note => [keyOf(relativePosix(original.dir, note.file)), note]));
  const changed = [...own].flatMap(([key, note]) => {
    const pieces = note.unreadable ? [] : piecesOf(note.file, note.lines, copied.get(key));
    return base ? pieces.flatMap(piece => sparingOwnLines(piece, base.get(key) ?? [])) : pieces;
  });
  const created = [...copy.notes]
    .filter(([name]) => !own.has(keyOf(name)) && !/(^|\/)readme\.md$/i.test(name))
    .flatMap(([name, lines]) => piecesOf(path.join(original.dir, name), undefined, lines));

  const newer = new Set(original.notes.filter(note => note.modifiedMs > copy.madeMs).map(note => note.file));
  recordOutsideChanges(project, memory);
  const later = claimsSince(project, copy.takenMs ?? Infinity);
  const dropsLater = ({ file, removed }: Piece): boolean =>
    claimsIn(removed).some(text => later.get(file)?.includes(text));
  const [drafts, spared]: [Draft[], Imported['left']] = [[], []];
  for (const group of groupPieces([...changed, ...created])) {
    const draft = draftOf(group, copy.origin, file => newer.has(file));
    if (dropsPinned(draft, original.notes)) spared.push({ title: draft.title, why: 'it is pinned' });
    else if (group.some(dropsLater))
      spared.push({ title: draft.title, why: 'it would take out what was written after the copy was made' });
    else drafts.push(draft);
  }
  const { proposals, outcomes } = enqueue(project, drafts, { memory, mode: 'add' });
  const left = outcomes.flatMap(({ status, why = '' }, index) =>
    status === 'open'
      ? []
      : { title: drafts[index]?.title ?? '', why: status === 'refused' ? why : LEFT_BECAUSE[status] },
  );
  return { store: original.dir, proposals, left: [...left, ...spared] };
}

/** Whatever made the copy may know nothing of pins. */
function dropsPinned({ kind, changes }: Draft, notes: readonly Note[]): boolean {
  const isPinnedText = (change: Change): boolean => {
    const note = notes.find(({ file }) => file === change.file);
    return note !== undefined && isPinned(note, change.op === 'replace' ? change : undefined);
  };
  return kind === 'import-remove' && changes.some(isPinnedText);
}

const overlap = (a: string, b: string): boolean => isInside(a, b) || isInside(b, a);

/** The copy's maker never saw the lines that its base lacks, so it has not decided against them. */
function sparingOwnLines(piece: Piece, base: readonly string[]): Piece[] {
  const seen = new Set(claimsIn(base));
  if (claimsIn(piece.removed).every(text => seen.has(text))) return [piece];
  if (piece.added.length === 0) return [];
  return [{ ...piece, after: piece.after + piece.removed.length, removed: [] }];
}

/** By file, the claims that the history saw arrive after a moment. Those that came from a copy do not count. */
function claimsSince(project: Project, sinceMs: number): Map<string, string[]> {
  const claimsOf = (version?: FileVersion): string[] => claimsIn(splitLines(textIfKept(project, version) ?? ''));
  const arrived = new Map<string, string[]>();
  for (const { action, at, kind, files } of readEntries(project)) {
    if (action === 'baseline' || kind?.startsWith('import-') || Date.parse(at) <= sinceMs) continue;
    for (const { file, before, after } of files) {
      // An outside change is dated by when it was noticed, so the file's own time says more.
      if (!after || (action === 'outside' && after.modifiedMs <= sinceMs)) continue;
      const known = new Set(claimsOf(before));
      arrived.set(file, [...(arrived.get(file) ?? []), ...claimsOf(after).filter(claim => !known.has(claim))]);
    }
  }
  return arrived;
}
