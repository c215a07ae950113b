/** The archive: text that left memory, with its date, reason and successor. It is a view of the journal. */
import path from 'node:path';
import { stat } from '../base/files';
import { contentId } from '../base/hash';
import { isInside } from '../base/paths';
import { splitLines } from '../base/text';
import type { Retirement } from '../edits/draft';
import type { Place } from '../memory/types';
import type { Project } from '../project/project';
import { textIfKept } from './blobs';
import { readEntries, reversedIds, withPaths, type JournalEntry } from './journal';
import { visibleText } from './queue';

/** Its lines are those that it had when it left. */
export interface Archived extends Place, Retirement {
  id: string;
  /** The journal entry that took it out. */
  change: string;
  at: string;
  text: string;
  /** The stored version is missing or damaged, so `text` is empty. */
  unreadable?: true;
  /** The whole note left, not just lines of it. */
  wholeNote: boolean;
  /** A person has put it back, or released it from quarantine. */
  restored: boolean;
}

/** A text that replaced an archived one, and may have been replaced in turn. */
export interface Succession {
  text: string;
  file?: string;
  /** Its id, if it is in the archive. */
  archived?: string;
  /** Where it stands, if it is still in memory. */
  line?: number;
}

/** Newest first. */
export function listArchive(project: Project, { includeRestored = false } = {}): Archived[] {
  const entries = entriesAtTodaysPlaces(project);
  const reversed = reversedIds(entries);
  return entries
    .filter(({ id }) => !reversed.has(id))
    .flatMap(entry => archivedBy(project, entry, reversed))
    .filter(({ restored }) => includeRestored || !restored)
    .reverse();
}

/** The journal with the paths of archived text updated for later renames, and for worktrees that have been removed. */
export function entriesAtTodaysPlaces(project: Project): JournalEntry[] {
  const entries = readEntries(project);
  const renames = entries.flatMap((entry, at) => renamesIn(entry).map(rename => ({ ...rename, at })));
  return entries.map((entry, at) => {
    const { worktree, retired = [], files } = entry;
    if (retired.length === 0) return entry;
    const later = renames.filter(rename => rename.at > at);
    const isOrphan = worktree !== undefined && !stat(worktree);
    return withPaths(entry, old => {
      // If the whole note was archived, a later rename of that name concerns a new note.
      const leftWhole = files.some(({ file, after }) => file === old && !after);
      const file =
        leftWhole || stat(old) ? old : later.reduce((name, { from, to }) => (name === from ? to : name), old);
      return isOrphan && isInside(worktree, file) ? path.join(project.checkout, path.relative(worktree, file)) : file;
    });
  });
}

/** The renames in an entry: a `move`, which may also edit links, or a file that went while one of the same bytes came. */
function renamesIn({ kind, files }: JournalEntry): { from: string; to: string }[] {
  const removed = files.filter(({ after }) => !after);
  return removed.flatMap(({ file: from, before: gone }) => {
    const twin = files.find(({ before, after }) => !before && (kind === 'move' || after?.blob === gone?.blob));
    return twin ? { from, to: twin.file } : [];
  });
}

export function archiveIds({ id, retired = [] }: JournalEntry): string[] {
  return retired.map((_, index) => contentId(id, index));
}

/** What replaced an archived text, then what replaced that, down to what holds today. */
export function successorsOf(project: Project, item: Archived, archive = listArchive(project)): Succession[] {
  const { successor } = item;
  if (!successor) return [];
  const position = archive.findIndex(({ id }) => id === item.id);
  const later = archive.slice(0, position).reverse();
  const next = later.find(({ file, text }) => file === (successor.file ?? file) && says(text, successor.text));
  if (next) return [{ text: next.text, file: next.file, archived: next.id }, ...successorsOf(project, next, archive)];

  const lines = splitLines(visibleText(project, successor.file ?? item.file) ?? '');
  const line = lines.findIndex(text => says(text, splitLines(successor.text)[0] ?? '')) + 1;
  return [line > 0 ? { ...successor, file: successor.file ?? item.file, line } : successor];
}

function archivedBy(project: Project, entry: JournalEntry, reversed: ReadonlySet<string>): Archived[] {
  const ids = archiveIds(entry);
  return (entry.retired ?? []).flatMap((retired, index) => {
    const id = ids[index] ?? '';
    const { before, after } = entry.files.find(({ file }) => file === retired.file) ?? {};
    if (before?.blob === after?.blob) return [];
    const whole = textIfKept(project, before);
    const lines = splitLines(whole ?? '').slice(retired.line - 1, retired.endLine);
    const text = whole === undefined ? { text: '', unreadable: true as const } : { text: lines.join('\n') };
    return { ...retired, id, change: entry.id, at: entry.at, ...text, wholeNote: !after, restored: reversed.has(id) };
  });
}

/** A successor may be quoted without its Markdown, so only letters and digits count. */
function says(text: string, quote: string): boolean {
  const bare = (words: string): string => words.replace(/[^\p{L}\p{N}]+/gu, '');
  return bare(quote) !== '' && bare(text).includes(bare(quote));
}
