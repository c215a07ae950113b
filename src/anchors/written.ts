/** When a line of memory was written, from the best source that knows. */
import { remembering, rememberingEach } from '../base/collections';
import { DAY_MS, dayOf } from '../base/dates';
import { isInside, relativePosix } from '../base/paths';
import { statedFacts } from '../memory/kinds';
import { field } from '../memory/metadata';
import type { Note, Place } from '../memory/types';
import { blameFiles } from '../repo/blame';
import type { Moment } from '../repo/history';
import type { Repo } from '../repo/repo';

export interface Written extends Moment {
  /** `YYYY-MM-DD`. */
  date: string;
  source: 'blame' | 'history' | 'note' | 'modified' | 'mtime';
  /** Written on that day. Otherwise on that day or any before it, which is never enough to work out a date. */
  exact: boolean;
  /** Somebody worked on this very line that day, though some of its words are older. */
  isEdit?: boolean;
}

type Dated = Written & { isCommitted: boolean };

export type WrittenAt = (place: Pick<Place, 'file' | 'line'>) => Dated;
export type DateSource = (note: Note, line: number) => Written | undefined;

/** Names a source in a sentence: "counted from …". */
export function describeSource({ source, commit }: Written): string {
  return {
    blame: `commit ${commit?.slice(0, 7) ?? ''}`,
    history: "Nightjar's history of the note",
    note: 'the date in the note',
    modified: "the note's metadata.modified",
    mtime: "the file's modification time",
  }[source];
}

/** `recorded` are further sources, asked after blame and before what the note says of itself. */
export async function gatherWrittenAt(
  repo: Repo,
  notes: readonly Note[],
  recorded: DateSource[] = [],
): Promise<WrittenAt> {
  const blame = await blameSource(repo, notes);
  const { unsaved, now } = repo.project.surroundings;
  const dateOf = (note: Note, line: number): Dated => {
    const blamed = blame(note, line);
    const isCommitted = blamed !== undefined;
    const bounds: Written[] = [];
    for (const source of [() => blamed, ...recorded, datedInNote, modifiedStamp]) {
      const written = source(note, line);
      // A line that was seen earlier was not written on a later day, whatever a stamp says.
      if (written?.exact && bounds.every(({ date }) => written.date <= date)) return dated(written, isCommitted);
      if (written) bounds.push(written);
    }
    const time = unsaved.has(note.file) ? now().getTime() : note.modifiedMs;
    return dated(bounds[0] ?? { time, date: dayOf(time), source: 'mtime', exact: false }, isCommitted);
  };
  const byFile = new Map(notes.map(note => [note.file, remembering((line: number) => dateOf(note, line))]));
  return ({ file, line }) => {
    const dateAt = byFile.get(file);
    if (!dateAt) throw new Error(`${file} is not a note of this snapshot`);
    return dateAt(line);
  };
}

/** All of one shape, whatever their source, since a check reads them for every anchor. */
function dated({ time, commit, date, source, exact, isEdit }: Written, isCommitted: boolean): Dated {
  return { time, commit, date, source, exact, isEdit, isCommitted };
}

async function blameSource(repo: Repo, notes: readonly Note[]): Promise<DateSource> {
  const { checkout } = repo.project;
  const inCheckout = notes.filter(note => isInside(checkout, note.realFile));
  const paths = new Map(inCheckout.map(note => [note, relativePosix(checkout, note.realFile)]));
  const blame = await blameFiles(repo, [...paths.values()]);
  return (note, line) => {
    const origin = blame(paths.get(note) ?? '', note.lines[line - 1] ?? '');
    if (!origin) return undefined;
    const { id, date, time } = origin.commit;
    return {
      date,
      time,
      commit: id,
      source: 'blame',
      exact: origin.how === 'written',
      isEdit: origin.how === 'edited',
    };
  };
}

const DAY = String.raw`(\d{4})[-/.](\d\d)[-/.](\d\d)(?!\d)`;
const ANY_DAY = new RegExp(DAY);
/** "2026-03-04: …", "**2026-03-04** …" or "(noted 2026-03-04)", but not a date that the sentence is about. */
const STAMP = new RegExp(String.raw`^[[(]?${DAY}|[[(](?:(?:added|noted|written|updated|as of):? )${DAY}[\])]`, 'i');
const FUTURE_HEADING = /\b(?:due|deadline|until|by|before|planned|target|expires?)\b/i;

/** A stamp on the entry, or the date in the nearest heading that has one, as in a log. */
function datedInNote(note: Note, line: number): Written | undefined {
  const entry = note.entries.find(each => each.line <= line && line <= each.endLine);
  const headings = (entry?.headings ?? []).filter(heading => !FUTURE_HEADING.test(heading)).reverse();
  const match = STAMP.exec(entry?.text ?? '') ?? headings.map(heading => ANY_DAY.exec(heading)).find(Boolean);
  if (!match) return undefined;
  const date = match.slice(1).filter(Boolean).join('-');
  const start = Date.parse(`${date}T00:00:00`);
  if (Number.isNaN(start) || start > note.modifiedMs) return undefined;
  return { date, time: Math.min(start + DAY_MS - 1, note.modifiedMs), source: 'note', exact: true };
}

/** The agent stamps the whole note on every edit, so the stamp dates a line only if the note holds one fact. */
const modifiedStamp = rememberingEach((note: Note): Written | undefined => {
  const stamp = field(note, 'modified');
  if (typeof stamp !== 'string') return undefined;
  const time = Date.parse(/^\d{4}-\d\d-\d\d$/.test(stamp) ? `${stamp}T23:59:59` : stamp);
  if (Number.isNaN(time)) return undefined;
  const facts = statedFacts(note);
  return { date: dayOf(time), time, source: 'modified', exact: note.role === 'topic' && facts.length <= 1 };
});
