/** Dates a line by the first version in the journal that has it. */
import { groupBy } from '../base/collections';
import { dayOf } from '../base/dates';
import { NightjarError } from '../base/errors';
import { splitLines } from '../base/text';
import type { Note } from '../memory/types';
import type { Project } from '../project/project';
import { readEntries, textOfVersion, type JournalEntry, type Version } from './journal';

export interface LineDate {
  time: number;
  date: string;
  source: 'history';
  /** Memory was seen without the line on the day of the write. Otherwise the line may be older. */
  exact: boolean;
}

interface Sighting {
  entry: JournalEntry;
  file: string;
  version: Version | undefined;
}

/** Nothing is read until a date is asked for, and then only the versions of that note. */
export function historyDates(project: Project): (note: Note, line: number) => LineDate | undefined {
  let sightings: Map<string, Sighting[]> | undefined;
  const dates = new Map<string, Map<string, LineDate>>();

  const datesOf = (file: string): Map<string, LineDate> => {
    try {
      sightings ??= groupBy(readEntries(project).flatMap(sightingsIn), sighting => sighting.file);
      return dateLines(project, sightings.get(file) ?? []);
    } catch (error) {
      // A damaged journal is reported where it is the subject. Here other sources can stand in.
      if (error instanceof NightjarError) return new Map();
      throw error;
    }
  };
  return ({ file, lines }, line) => {
    const known = dates.get(file) ?? datesOf(file);
    dates.set(file, known);
    return known.get(lines[line - 1] ?? '');
  };
}

function sightingsIn(entry: JournalEntry): Sighting[] {
  return entry.files.map(({ file, after }) => ({ entry, file, version: after }));
}

function dateLines(project: Project, sightings: readonly Sighting[]): Map<string, LineDate> {
  const dates = new Map<string, LineDate>();
  let previous = new Set<string>();
  for (const { entry, version } of sightings) {
    if (!version) continue;
    const lines = new Set(splitLines(textOfVersion(project, version) ?? ''));
    const time = version.modifiedMs;
    const date = dayOf(new Date(time));
    // Where lines went as others came, the new ones may be old claims in new words.
    const onlyGrew = [...previous].every(line => lines.has(line) || /^\s*modified:/.test(line));
    const exact = entry.action === 'outside' && entry.since === date && onlyGrew;
    for (const line of lines) {
      if (!dates.has(line)) dates.set(line, { time, date, source: 'history', exact });
    }
    previous = lines;
  }
  return dates;
}
