/** Bringing text back, from the archive or from history. Each restore is journalled and can be undone. */
import path from 'node:path';
import { range } from '../base/collections';
import { NightjarError } from '../base/errors';
import { isInside } from '../base/paths';
import { excerpt, splitLines } from '../base/text';
import type { Change } from '../edits/draft';
import { matchLines } from '../edits/match';
import { isHermesFile, SEPARATOR } from '../memory/hermes-format';
import { namesNote } from '../memory/pointers';
import { INDEX_FILE } from '../memory/types';
import { displayPath, type Project } from '../project/project';
import { listArchive, type Archived } from '../state/archive';
import { loadContent, sameBytes } from '../state/content';
import { textOfVersion } from '../state/blobs';
import { readEntries, type FileChange } from '../state/journal';
import { findChange } from './history';
import type { Outcome } from './outcome';
import { findById } from './proposals';
import { netChanges } from './writer/recover';
import { transact } from './writer/transact';
import type { Transaction } from './writer/transaction';

type Restored = Outcome['done'][number];

export function findArchived(archive: readonly Archived[], id: string): Archived {
  const item = findById(archive, id);
  if (!item) throw new NightjarError(`The archive has nothing with the id ${id}.`);
  return item;
}

/** Puts archived text back in its old place; a whole note gets its index line back too. */
export function restoreArchived(project: Project, id: string, { release = false } = {}): Promise<Restored> {
  return transact(project, transaction => {
    const item = findArchived(listArchive(project), id);
    if (item.quarantined && !release) throw new NightjarError(`${item.id} is in quarantine. Read it, then release it.`);
    const changes = findChange(readEntries(project), item.change).files;
    const own = changes.find(({ file }) => file === item.file) ?? { file: item.file };
    const indexes = changes.filter(
      ({ file }) => item.wholeNote && file !== item.file && path.basename(file) === INDEX_FILE,
    );
    const files = [own, ...indexes].map(({ file }) => file);
    refuseIf(transaction.refusal(files));
    if (item.wholeNote && transaction.content(item.file)) refuseIf(`${displayPath(project, item.file)} exists again.`);

    const edits = transaction.loom.reserve([
      ...(item.wholeNote ? [] : linesPutBack(transaction, own, range(item.line, item.endLine))),
      ...indexes.flatMap(index => linesPutBack(transaction, index, lostIndexLines(transaction, index, item.file))),
    ]);
    const note = item.wholeNote ? [{ file: item.file, after: loadContent(project, own.before) }] : [];
    const what = item.wholeNote ? path.basename(item.file) : `"${excerpt(item.text, 60)}"`;
    const title = `${item.quarantined ? 'Release' : 'Restore'} ${what}`;
    const description = { action: 'restore', title, reverses: item.id } as const;
    return { id: transaction.replace(description, [...note, ...transaction.edited(edits)]), title, files };
  });
}

/**
 * Gives a note, or every note in a folder, the bytes that it had before a change in the history; by default, before the
 * last change to it. Notes that were written since go to the archive.
 */
export function restoreVersion(project: Project, target: string, before?: string): Promise<Restored> {
  const name = displayPath(project, target);
  return transact(project, transaction => {
    const entries = readEntries(project).filter(({ action }) => action !== 'baseline');
    const isTarget = ({ file }: FileChange): boolean => isInside(target, file);
    const first =
      before === undefined ? entries.findLast(({ files }) => files.some(isTarget)) : findChange(entries, before);
    if (!first) throw new NightjarError(`The history has no earlier version of ${name}.`);

    const contents = netChanges(entries.slice(entries.indexOf(first)))
      .filter(isTarget)
      .map(({ file, before }) => ({ file, after: loadContent(project, before) }))
      .filter(({ file, after }) => !sameBytes(transaction.content(file), after));
    const files = contents.map(({ file }) => file);
    if (files.length === 0) throw new NightjarError(`${name} is already as it was then.`);
    refuseIf(transaction.refusalToRestore(files));

    const title = `Restore ${name} as it was before "${first.title}"`;
    const retired = contents
      .filter(({ after }) => !after)
      .map(({ file }) => ({ file, line: 1, endLine: currentLines(transaction, file).length, reason: title }));
    return { id: transaction.replace({ action: 'restore', title, retired }, contents), title, files };
  });
}

function refuseIf(refusal: string | undefined): void {
  if (refusal !== undefined) throw new NightjarError(refusal);
}

function currentLines({ loom }: Transaction, file: string): string[] {
  return splitLines(loom.text(file) ?? '');
}

function linesBefore({ project }: Transaction, { before }: FileChange): string[] {
  return splitLines(textOfVersion(project, before) ?? '');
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
  if (!isHermesFile(file)) return [{ op: 'insert', file, after: above + 1, lines }];
  // It must not join or split another entry. The weave drops the separator that is not needed.
  const boundary = above < 0 ? 0 : now.indexOf(SEPARATOR, above);
  return [{ op: 'insert', file, after: boundary < 0 ? now.length : boundary, lines: [SEPARATOR, ...lines, SEPARATOR] }];
}
