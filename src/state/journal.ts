/** The journal: every change to memory, with each file before and after. Undo, archive and history are views of it. */
import path from 'node:path';
import * as v from 'valibot';
import { compareText, groupBy } from '../base/collections';
import { listFolder } from '../base/files';
import { contentId } from '../base/hash';
import { isInside } from '../base/paths';
import { Retirement } from '../edits/draft';
import type { Project } from '../project/project';
import { readStored, writeStored, type StoredFile } from '../project/stored';
import { checkoutsOf } from '../project/worktrees';
import { branchOf } from '../repo/head';
import { notePlace } from './place';
import { commitAfter, INTENT_FILE, settleStaged } from './staged';

export const FileVersion = v.object({
  blob: v.pipe(v.string(), v.hexadecimal()),
  mode: v.number(),
  modifiedMs: v.number(),
  /** Where it points, if the file is a symlink. */
  link: v.optional(v.string()),
});
export type FileVersion = v.InferOutput<typeof FileVersion>;

const FileChange = v.object({
  file: v.string(),
  before: v.optional(FileVersion),
  after: v.optional(FileVersion),
  /** The topmost folder that had to be made for it. */
  newFolder: v.optional(v.string()),
});
export type FileChange = v.InferOutput<typeof FileChange>;

/** Lines, counted in the file before the change, that went to the archive. */
const Retired = v.object({ file: v.string(), line: v.number(), endLine: v.number(), ...Retirement.entries });
export type Retired = v.InferOutput<typeof Retired>;

const JournalEntry = v.object({
  id: v.string(),
  at: v.string(),
  /** `baseline` is the first sight of a file, and `outside` a change that Nightjar did not make. */
  action: v.picklist(['accept', 'edit', 'undo', 'restore', 'outside', 'baseline']),
  title: v.string(),
  why: v.optional(v.string()),
  proposal: v.optional(v.string()),
  kind: v.optional(v.string()),
  /** Shared by the entries of a bulk accept, which may take several writes. */
  group: v.optional(v.string()),
  /** The entry that it takes back, or the archived text that it brings back. */
  reverses: v.optional(v.string()),
  /** For an outside change, the day on which the files were last seen without it. */
  since: v.optional(v.string()),
  /** The worktree that it was made or noticed in. Git forgets one that is removed. */
  worktree: v.optional(v.string()),
  /** The branch that was checked out. */
  branch: v.optional(v.string()),
  files: v.array(FileChange),
  retired: v.optional(v.array(Retired)),
});
export type JournalEntry = v.InferOutput<typeof JournalEntry>;

/** The entries of one write, such as a bulk accept. */
export interface Batch {
  number: number;
  entries: JournalEntry[];
}

export const JOURNAL_FOLDER = 'journal';

function entriesFile(name: string): StoredFile<JournalEntry[]> {
  return { name, version: 1, schema: v.array(JournalEntry), empty: () => [] };
}

export const INTENT = entriesFile(INTENT_FILE);

/** The entries from before the project moved. As batch 0 they are never shown as new, and are undone only by their id. */
export const BEFORE_MOVE = batchFile(0);

function batchFile(number: number): StoredFile<JournalEntry[]> {
  return entriesFile(path.join(JOURNAL_FOLDER, `${String(number).padStart(8, '0')}.json`));
}

export function batchNumbers({ stateDir }: Project): number[] {
  const names = listFolder(path.join(stateDir, JOURNAL_FOLDER)).map(({ name }) => name);
  return names.filter(name => /^\d+\.json$/.test(name)).map(name => Number.parseInt(name, 10));
}

/** Oldest first. */
export function readJournal(project: Project, after = 0): Batch[] {
  return batchNumbers(project)
    .filter(number => number > after)
    .map(number => ({ number, entries: readStored(project, batchFile(number)) }));
}

/** The project's own entries, and those from before it was moved. */
export function readEntries(project: Project): JournalEntry[] {
  const earlier = readStored(project, BEFORE_MOVE);
  const own = readJournal(project).flatMap(({ entries }) => entries);
  // A project may have been moved away and back.
  return earlier.length === 0 ? own : [...earlier, ...own].sort((a, b) => compareText(a.at, b.at));
}

/** The ids of the entries, and of the archived texts, whose reversal still stands. */
export function reversedIds(entries: readonly JournalEntry[]): Set<string> {
  const reversed = new Set<string>();
  for (const { id, reverses } of entries.toReversed()) {
    if (reverses !== undefined && !reversed.has(id)) reversed.add(reverses);
  }
  return reversed;
}

export function newEntry(project: Project, fields: Omit<JournalEntry, 'id' | 'at'>): JournalEntry {
  const worktree = project.checkout === project.root ? undefined : project.checkout;
  const at = project.surroundings.now().toISOString();
  return { id: contentId(crypto.randomUUID()), at, worktree, branch: branchOf(project), ...fields };
}

/** Stores the entries as an intent, does `work`, and commits them with whatever state `work` has staged. */
export function appendBatch(project: Project, entries: JournalEntry[], work: () => void): void {
  notePlace(project);
  writeStored(project, INTENT, entries);
  commitAfter(project, batchFile((batchNumbers(project).at(-1) ?? 0) + 1).name, work);
  settleStaged(project);
}

export function withPaths(entry: JournalEntry, moved: (file: string) => string): JournalEntry {
  return {
    ...entry,
    worktree: entry.worktree && moved(entry.worktree),
    files: entry.files.map(each => ({
      ...each,
      file: moved(each.file),
      newFolder: each.newFolder && moved(each.newFolder),
    })),
    retired: entry.retired?.map(({ file, successor, ...rest }) => ({
      ...rest,
      file: moved(file),
      successor: successor && { ...successor, file: successor.file && moved(successor.file) },
    })),
  };
}

/** Tells a file's checkout, also one that git has removed and only the journal knows. The user's files count as this one's. */
export function checkoutFinder(project: Project, journal: readonly JournalEntry[]): (file: string) => string {
  const checkouts = new Set([...checkoutsOf(project), ...journal.flatMap(({ worktree }) => worktree ?? [])]);
  const innermostFirst = [...checkouts].sort((a, b) => b.length - a.length);
  return file =>
    isInside(project.agentDir, file)
      ? project.checkout
      : (innermostFirst.find(dir => isInside(dir, file)) ?? project.checkout);
}

export function isOurs({ action }: JournalEntry): boolean {
  return action !== 'outside' && action !== 'baseline';
}

/** One change for each file: its version before the first of these entries, and after the last. */
export function netChanges(entries: readonly JournalEntry[]): FileChange[] {
  const changes = entries.flatMap(({ files }) => files);
  return [...groupBy(changes, ({ file }) => file).values()].map(steps => ({ ...steps[0], after: steps.at(-1)?.after }));
}
