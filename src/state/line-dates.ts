/** Dates a line by the version in the journal that brought it. */
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import * as v from 'valibot';
import { remembering } from '../base/collections';
import { dayOf } from '../base/dates';
import { ifPossible } from '../base/errors';
import { splitLines } from '../base/text';
import type { Note } from '../memory/types';
import type { Project } from '../project/project';
import { readStored, writeStored, type StoredFile } from '../project/stored';
import { textIfKept } from './blobs';
import { explainingFailure } from './failure';
import { batchNumbers, readJournal, type JournalEntry, type FileVersion } from './journal';

const Stamp = v.object({
  time: v.number(),
  /** Memory was seen without the line on the day of the write. Otherwise the line may be older. */
  exact: v.boolean(),
});
type Stamp = v.InferOutput<typeof Stamp>;
export type LineDate = Stamp & { date: string; source: 'history' };

/** A note's last version, with a stamp for each line, or a single one for all of them. */
const Dated = v.object({ blob: v.string(), stamps: v.array(Stamp) });
type Dated = v.InferOutput<typeof Dated>;

/** Saves reading the journal from its start at every check. */
const CACHE: StoredFile<{ through: number; notes: Record<string, Dated> }> = {
  name: path.join('cache', 'line-dates.json'),
  version: 1,
  schema: v.object({ through: v.number(), notes: v.record(v.string(), Dated) }),
  empty: () => ({ through: 0, notes: {} }),
  isCache: true,
};

/** The editor checks again at every change, and nearly all notes are then as they were. */
const lastRead = new WeakMap<Note, { dated: Dated; dates: Map<string, LineDate> }>();

/** Nothing is read until a date is asked for. Damaged state gives no date, since other sources can stand in. */
export function historyDates(project: Project): (note: Note, line: number) => LineDate | undefined {
  let notes: Record<string, Dated> | undefined;
  const datesOf = remembering((note: Note) => {
    const dated = (notes ??= ifPossible(() => datedNotes(project)) ?? {})[note.file];
    if (!dated) return undefined;
    const last = lastRead.get(note);
    if (last && isDeepStrictEqual(last.dated, dated)) return last.dates;
    const toDate = remembering((stamp: Stamp): LineDate => ({ ...stamp, date: dayOf(stamp.time), source: 'history' }));
    const dates = new Map([...stampsByText(project, dated)].map(([text, stamp]) => [text, toDate(stamp)]));
    lastRead.set(note, { dated, dates });
    return dates;
  });
  return (note, line) => datesOf(note)?.get(note.lines[line - 1] ?? '');
}

function datedNotes(project: Project): Record<string, Dated> {
  const last = batchNumbers(project).at(-1) ?? 0;
  const cached = ifPossible(() => readStored(project, CACHE));
  const { through, notes } = cached && cached.through <= last ? cached : CACHE.empty();
  if (through === last) return notes;

  const batches = readJournal(project, through);
  for (const entry of batches.flatMap(({ entries }) => entries)) {
    for (const { file, after } of entry.files) if (after) notes[file] = withVersion(project, notes[file], entry, after);
  }
  const data = { through: batches.at(-1)?.number ?? last, notes };
  ifPossible(() => explainingFailure(project.stateDir, () => writeStored(project, CACHE, data)));
  return notes;
}

function withVersion(project: Project, earlier: Dated | undefined, entry: JournalEntry, version: FileVersion): Dated {
  const { blob, modifiedMs: time } = version;
  const wasSeenToArrive = entry.action === 'outside' && entry.since === dayOf(time);
  if (!earlier) return { blob, stamps: [{ time, exact: wasSeenToArrive }] };

  const known = stampsByText(project, earlier);
  const lines = splitLines(textIfKept(project, version) ?? '');
  // Where lines went as others came, the new ones may be old claims in new words.
  const present = new Set(lines);
  const onlyGrew =
    textIfKept(project, earlier) !== undefined &&
    [...known.keys()].every(line => present.has(line) || /^\s*modified:/.test(line));
  return { blob, stamps: lines.map(line => known.get(line) ?? { time, exact: wasSeenToArrive && onlyGrew }) };
}

function stampsByText(project: Project, dated: Dated): Map<string, Stamp> {
  const stamps = new Map<string, Stamp>();
  for (const [index, line] of splitLines(textIfKept(project, dated) ?? '').entries()) {
    const stamp = dated.stamps[index] ?? dated.stamps[0];
    if (stamp) stamps.set(line, stamp);
  }
  return stamps;
}
