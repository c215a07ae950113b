/** Who changed what and when: the journal as a person reads it. */
import path from 'node:path';
import * as v from 'valibot';
import { NightjarError, UNREADABLE } from '../base/errors';
import { isInside } from '../base/paths';
import { withValuesHidden } from '../edits/settings-values';
import type { FileTexts } from '../edits/weaves';
import { displayPath, type Project } from '../project/project';
import { readStored, writeStored, type StoredFile } from '../project/stored';
import { textIfKept } from '../state/blobs';
import {
  isOurs,
  netChanges,
  readEntries,
  readJournal,
  reversedIds,
  type FileChange,
  type JournalEntry,
} from '../state/journal';
import { changeOf, diffOf, type FileDiff } from '../state/proposal';
import { findById } from './proposals';

export interface HistoryItem extends Pick<JournalEntry, 'id' | 'at' | 'action' | 'title' | 'why' | 'proposal'> {
  /** `outside` is the agent, an editor or any other program. */
  by: 'nightjar' | 'outside';
  undone: boolean;
  files: Omit<FileDiff, 'diff'>[];
}

export interface News {
  /** When the person last looked, if ever. */
  since?: string;
  /** Each file from before the first outside change to after the last. */
  files: FileTexts[];
  /** Give it to `markLooked` once the person has seen these. */
  through: number;
}

const LOOKED: StoredFile<{ through: number; at?: string }> = {
  name: 'looked.json',
  version: 1,
  schema: v.object({ through: v.number(), at: v.optional(v.string()) }),
  empty: () => ({ through: 0 }),
};

/** Newest first. `within` is a note or a folder. */
export function listHistory(project: Project, within?: string): HistoryItem[] {
  const entries = readEntries(project);
  const undone = reversedIds(entries);
  return entries.toReversed().flatMap(entry => {
    const { id, at, action, title, why, proposal } = entry;
    const files = entry.files
      .filter(({ file }) => within === undefined || isInside(within, file))
      .map(each => ({ file: each.file, change: changeOf(each) }));
    const by = isOurs(entry) ? 'nightjar' : 'outside';
    return files.length === 0 ? [] : { id, at, action, by, title, why, proposal, undone: undone.has(id), files };
  });
}

/** The whole texts before and after one change. */
export function textsOfChange(project: Project, id: string): FileTexts[] {
  return findChange(readEntries(project), id).files.map(change => textsOf(project, change));
}

/** The items with a diff for each of their files. */
export function withDiffs(project: Project, items: readonly HistoryItem[]): (HistoryItem & { files: FileDiff[] })[] {
  const entries = readEntries(project);
  return items.map(item => {
    const isListed = ({ file }: FileChange): boolean => item.files.some(each => each.file === file);
    const changes = findChange(entries, item.id).files.filter(isListed);
    return { ...item, files: changes.map(change => diffOf(project, textsOf(project, change))) };
  });
}

export function findChange<T extends { id: string }>(entries: readonly T[], id: string): T {
  const entry = findById(entries, id);
  if (!entry) throw new NightjarError(`The history has no change with the id ${id}.`);
  return entry;
}

/** What was written or deleted outside Nightjar since the person last looked. */
export function sinceLastLook(project: Project): News {
  const looked = readStored(project, LOOKED);
  const batches = readJournal(project, looked.through);
  const entries = batches.flatMap(batch => batch.entries);
  return {
    since: looked.at,
    files: outsideChangesIn(entries).map(change => textsOf(project, change)),
    through: batches.at(-1)?.number ?? looked.through,
  };
}

export function unreadEntries(project: Project): JournalEntry[] {
  return readJournal(project, readStored(project, LOOKED).through).flatMap(batch => batch.entries);
}

/** How many files `sinceLastLook` has, without reading any version of a note. */
export function countNews(project: Project): number {
  return outsideChangesIn(unreadEntries(project)).length;
}

export function markLooked(project: Project, through: number): void {
  writeStored(project, LOOKED, { through, at: project.surroundings.now().toISOString() });
}

function outsideChangesIn(entries: readonly JournalEntry[]): FileChange[] {
  const outside = entries.filter(({ action }) => action === 'outside');
  return netChanges(outside).filter(({ before, after }) => before?.blob !== after?.blob);
}

function textsOf(project: Project, { file, before, after }: FileChange): FileTexts {
  const textOf = (version: FileChange['after']): string | undefined =>
    version && (withValuesHidden(file, textIfKept(project, version)) ?? `${UNREADABLE}\n`);
  return { file, before: textOf(before), after: textOf(after) };
}

/** The file or folder that a person means by a path, or by the file name of a note, which may be gone by now. */
export function findInHistory(project: Project, name: string): string {
  const known = [...new Set(readEntries(project).flatMap(({ files }) => files.map(({ file }) => file)))];
  const asPath = path.resolve(project.folder, name);
  if (known.some(file => isInside(asPath, file))) return asPath;
  const [meant, ...others] = known.filter(file => [name, `${name}.md`].includes(path.basename(file)));
  if (meant === undefined) throw new NightjarError(`The history has no note or folder ${name}.`);
  if (others.length === 0) return meant;
  const paths = [meant, ...others].map(file => displayPath(project, file));
  throw new NightjarError(`${name} may mean ${paths.join(' or ')}. Give the path.`);
}
