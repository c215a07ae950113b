/** Notices what was changed outside Nightjar, by comparing each file with its last version in the journal. */
import path from 'node:path';
import * as v from 'valibot';
import { isNoteFile } from '../agents';
import { dayOf } from '../base/dates';
import { realTarget, stat } from '../base/files';
import { isInside } from '../base/paths';
import { capitalized, plural } from '../base/text';
import { isAgentSettings } from '../edits/settings-values';
import { isMarkdown } from '../memory/note';
import type { Memory, Note, Store } from '../memory/types';
import type { Project } from '../project/project';
import { readStored, writeStored, type StoredFile } from '../project/stored';
import { lstat, isDeadSymlink, isSymlink, readContent, storeContent } from './content';
import { appendBatch, newEntry, FileVersion, type FileChange, type JournalEntry } from './journal';
import { withLock } from './lock';
import { discardStaged, hasIntent, stage } from './staged';

const Seen = v.object({
  /** The day of the last look at all of memory. */
  day: v.optional(v.string()),
  /** `stamp` changes whenever the file does, so an unchanged file is never read. */
  files: v.record(v.string(), v.object({ version: FileVersion, stamp: v.optional(v.string()) })),
});
export type Seen = v.InferOutput<typeof Seen>;

export const SEEN: StoredFile<Seen> = { name: 'seen.json', version: 1, schema: Seen, empty: () => ({ files: {} }) };

/** Adds to the journal whatever has changed since the last look. Costs one `stat` a note when nothing has. */
export function recordOutsideChanges(project: Project, memory: Memory): void {
  // A note that is not UTF-8, or is a symlink out of memory, is never edited, but it can still be lost.
  const isKept = (store: Store, note: Note): boolean =>
    note.writable || (note.unreadable !== undefined && isOwnNote(store, note)) || isOwnLink(project, store, note);
  const kept = memory.stores.flatMap(store => store.notes.filter(note => isKept(store, note)));
  const notes = kept.map(({ file }) => file);
  const day = dayOf(project.surroundings.now());
  const suspects = ({ files }: Seen): string[] =>
    [...new Set([...notes, ...Object.keys(files)])].filter(file => stampOf(file) !== files[file]?.stamp);

  const known = readStored(project, SEEN);
  if (suspects(known).length === 0 && (known.day === day || notes.length === 0)) return;
  withLock(project, () => {
    // Half of an interrupted write is not an outside change.
    if (hasIntent(project)) return;
    // A target that was restored is followed through its symlink again, or each change would count twice.
    const links = kept.filter(note => isLink(note) && !notes.includes(note.realFile));
    const targets = links.map(({ realFile }) => ({ file: realFile }));
    const seen = withVersions(readStored(project, SEEN), targets);
    const sightings = suspects(seen).flatMap(file => {
      const stamp = stampOf(file);
      const after = storeContent(project, file, readContent(file), { flush: false });
      const isUnreadable = !after && lstat(file) && !isDeadSymlink(file);
      return isUnreadable ? [] : { file, after, stamp };
    });
    const entries = outsideEntries(project, seen, sightings);
    const next = { ...withVersions(seen, sightings), day };
    if (entries.length === 0) {
      writeStored(project, SEEN, next);
      return;
    }
    try {
      appendBatch(project, entries, () => stage(project, SEEN, next));
    } finally {
      if (hasIntent(project)) discardStaged(project);
    }
  });
}

type Sighting = Pick<FileChange, 'file' | 'after'> & { stamp?: string };

/** The entry, if one is needed, that leads from the versions last seen to these. */
export function outsideEntries(project: Project, seen: Seen, sightings: readonly Sighting[]): JournalEntry[] {
  const files = sightings
    .map(({ file, after }) => ({ file, before: seen.files[file]?.version, after }))
    .filter(({ file, before, after }) => before?.blob !== after?.blob && !isAgentSettings(file));
  if (files.length === 0) return [];
  if (seen.day === undefined && files.every(({ before }) => !before)) {
    return [newEntry(project, { action: 'baseline', title: `First saw ${plural(files.length, 'note')}`, files })];
  }
  return [newEntry(project, { action: 'outside', title: summarize(files), since: seen.day, files })];
}

export function withVersions(seen: Seen, sightings: readonly Sighting[]): Seen {
  const files = new Map(Object.entries(seen.files));
  for (const { file, after, stamp } of sightings) {
    // The agent's settings are no memory, so history has only what Nightjar did to them.
    if (after && !isAgentSettings(file)) files.set(file, { version: after, stamp });
    else files.delete(file);
  }
  return { ...seen, files: Object.fromEntries(files) };
}

function isOwnNote({ amongOtherFiles, dir, unconfirmed }: Store, { realFile }: Note): boolean {
  return !amongOtherFiles && !unconfirmed && isNoteFile(realFile) && isInside(realTarget(dir), realFile);
}

const isLink = ({ file, realFile }: Note): boolean => file !== realFile && isSymlink(file);

/** A symlink is recorded only where a restore may write. A repository could otherwise link any file into the history. */
function isOwnLink({ checkout, agentDir }: Project, store: Store, note: Note): boolean {
  const isOwnPlace = store.holdsTopics === true || [checkout, agentDir].some(dir => isInside(dir, note.file));
  const isOthers = [store.unconfirmed, note.foreign, note.belongsElsewhere].some(Boolean);
  return isOwnPlace && !isOthers && isMarkdown(note.realFile) && isLink(note);
}

function stampOf(file: string): string {
  const stats = stat(file);
  return stats ? [stats.ino, stats.size, stats.mtimeMs, stats.ctimeMs].join(' ') : 'absent';
}

function summarize(changes: readonly FileChange[]): string {
  const groups = {
    wrote: changes.filter(({ before }) => !before),
    changed: changes.filter(({ before, after }) => before && after),
    deleted: changes.filter(({ after }) => !after),
  };
  const phrases = Object.entries(groups).flatMap(([verb, [first, ...others]]) => {
    if (!first) return [];
    return `${verb} ${others.length === 0 ? path.basename(first.file) : plural(others.length + 1, 'note')}`;
  });
  return capitalized(phrases.join(', '));
}
