/** Bringing text back from the archive. Each restore is journalled and can be undone. */
import path from 'node:path';
import { separatorOf } from '../agents';
import { range } from '../base/collections';
import { NightjarError } from '../base/errors';
import { excerpt, splitLines } from '../base/text';
import type { Change } from '../edits/draft';
import { matchLines } from '../edits/match';
import { namesNote } from '../memory/pointers';
import { INDEX_FILE } from '../memory/types';
import { displayPath, type Project } from '../project/project';
import { entriesAtTodaysPlaces, listArchive, type Archived } from '../state/archive';
import { textIfKept, unreadableCopy } from '../state/blobs';
import { loadContent, type Content } from '../state/content';
import type { FileChange, JournalEntry } from '../state/journal';
import { findChange } from './history';
import { findById } from './proposals';
import { previewOf, restoreAsShown, type Restored, type RestoreOptions, type ShownRestore } from './restore-preview';
import { refuseIf, type Transaction } from './writer/transaction';

export function findArchived(archive: readonly Archived[], id: string): Archived {
  const item = findById(archive, id);
  if (!item) throw new NightjarError(`The archive has nothing with the id ${id}.`);
  return item;
}

/** Puts archived text back in its old place; a whole note gets its index line back too. */
export function restoreArchived(
  project: Project,
  id: string,
  { release = false, ...options }: RestoreOptions & { release?: boolean } = {},
): Promise<Restored | undefined> {
  return restoreAsShown(project, transaction => putBack(transaction, id, release), options);
}

export function previewArchived(project: Project, id: string): ShownRestore {
  return previewOf(project, transaction => putBack(transaction, id, true));
}

function putBack(transaction: Transaction, id: string, release: boolean): Restored {
  const { project, weaves } = transaction;
  const item = findArchived(listArchive(project), id);
  if (item.quarantined && !release) throw new NightjarError(`${item.id} is in quarantine. Read it, then release it.`);
  if (item.unreadable) throw new NightjarError(unreadableCopy(project, item.file));
  const entries = entriesAtTodaysPlaces(project);
  const indexes = findChange(entries, item.change).files.filter(
    ({ file }) => item.wholeNote && file !== item.file && path.basename(file) === INDEX_FILE,
  );
  refuseIf(transaction.refusal([item, ...indexes].map(({ file }) => file)));

  const note = item.wholeNote ? [{ file: item.file, after: wholeNote(transaction, entries, item) }] : [];
  const own = item.wholeNote ? [] : entryPutBack(transaction, entries, item);
  if (!item.wholeNote && own.length === 0) refuseIf(`${displayPath(project, item.file)} has this text already.`);
  const edits = weaves.reserve([
    ...own,
    ...indexes.flatMap(index => linesPutBack(transaction, index, lostIndexLines(transaction, index, item.file))),
  ]);
  const what = item.wholeNote ? path.basename(item.file) : `"${excerpt(item.text, 60)}"`;
  const title = `${item.quarantined ? 'Release' : 'Restore'} ${what}`;
  const contents = [...note, ...transaction.edited(edits)];
  const change = transaction.replace({ action: 'restore', title, reverses: item.id }, contents);
  return { id: change, title, files: contents.map(({ file }) => file) };
}

/** The note as it left. Entries of it that were restored before it go to their old places in it. */
function wholeNote(transaction: Transaction, entries: readonly JournalEntry[], item: Archived): Content | undefined {
  const { project, weaves } = transaction;
  const { file } = item;
  const archived = loadContent(project, changeOf(entries, item).before);
  if (!archived || !transaction.content(file)) return archived;

  const creation = entries.findLast(({ files }) => files.some(change => change.file === file && !change.before));
  const parts = listArchive(project, { includeRestored: true }).filter(
    part => part.restored && part.file === file && !part.wholeNote,
  );
  if (!parts.some(({ id }) => id === creation?.reverses)) refuseIf(`${displayPath(project, file)} exists again.`);

  const present = currentLines(transaction, file);
  weaves.overwrite(file, archived.bytes.toString());
  for (const part of parts.filter(({ text }) => splitLines(text).every(line => present.includes(line)))) {
    weaves.apply(weaves.reserve(entryPutBack(transaction, entries, part)));
  }
  const placed = currentLines(transaction, file);
  const lines = present.filter(line => line.trim() !== '' && !placed.includes(line));
  weaves.apply(weaves.reserve([{ op: 'insert', file, after: placed.length, lines }]));
  return { ...archived, bytes: Buffer.from(weaves.text(file) ?? '') };
}

function changeOf(entries: readonly JournalEntry[], { change, file }: Archived): FileChange {
  return findChange(entries, change).files.find(each => each.file === file) ?? { file };
}

/** Nothing if the file has the text as often as it had before it left, as on a branch that never lost it. */
function entryPutBack(transaction: Transaction, entries: readonly JournalEntry[], item: Archived): Change[] {
  const change = changeOf(entries, item);
  const wanted = splitLines(item.text).filter(line => line.trim() !== '');
  const copiesIn = (lines: string[]): number =>
    lines.filter(line => line.trim() !== '').filter((_, at, all) => wanted.every((line, n) => all[at + n] === line))
      .length;
  const isThere = copiesIn(currentLines(transaction, item.file)) >= copiesIn(linesBefore(transaction, change));
  return isThere ? [] : linesPutBack(transaction, change, range(item.line, item.endLine));
}

function currentLines({ weaves }: Transaction, file: string): string[] {
  return splitLines(weaves.text(file) ?? '');
}

function linesBefore({ project }: Transaction, { before }: FileChange): string[] {
  return splitLines(textIfKept(project, before) ?? '');
}

/** The numbers of the index's old lines that named the note, unless the index names it again. */
function lostIndexLines(transaction: Transaction, index: FileChange, note: string): number[] {
  if (currentLines(transaction, index.file).some(line => namesNote(line, note))) return [];
  return linesBefore(transaction, index).flatMap((line, offset) => (namesNote(line, note) ? offset + 1 : []));
}

/** Each old line goes after the nearest line above it that is still in the file. */
function linesPutBack(transaction: Transaction, change: FileChange, numbers: readonly number[]): Change[] {
  const { file } = change;
  const [old, now] = [linesBefore(transaction, change), currentLines(transaction, file)];
  const matches = [...matchLines(old, now)];
  const first = numbers[0] ?? 0;
  const [above = -1] = matches.findLast(([, oldIndex]) => oldIndex + 1 < first) ?? [];
  const lines = numbers.map(number => old[number - 1] ?? '');
  if (lines.length === 0) return [];
  const separator = separatorOf(file);
  if (separator === undefined) return [{ op: 'insert', file, after: above + 1, lines }];
  // It must not join or split another entry. The weave drops the separator that is not needed.
  const boundary = above < 0 ? 0 : now.indexOf(separator, above);
  return [{ op: 'insert', file, after: boundary < 0 ? now.length : boundary, lines: [separator, ...lines, separator] }];
}
