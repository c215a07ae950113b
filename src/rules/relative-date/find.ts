import type { Written, WrittenAt } from '../../anchors/written';
import { proseLines } from '../../memory/prose';
import type { Note } from '../../memory/types';
import type { Sources } from '../../snapshot/snapshot';
import { findPhrases, mayHoldPhrase, type Phrase } from './phrases';
import { wordDate, type NearbyWords } from './wording';

/** How many characters on either side decide the wording. */
const NEARBY = 40;

export interface RelativeDate {
  file: string;
  line: number;
  column: number;
  phrase: Phrase;
  nearby: NearbyWords;
  written: Written;
  /** The phrase as an absolute date. Only where the day of writing is known. */
  replacement?: string;
}

export async function gatherRelativeDates({ notes, writtenAt }: Sources): Promise<RelativeDate[]> {
  const dates = [...notes.values()].flatMap(({ note }) => findInNote(note, writtenAt));
  const countable = dates.filter(({ phrase, written }) => written.exact && phrase.countable !== undefined);
  if (countable.length === 0) return dates;

  const { parse } = await import('chrono-node/en');
  for (const each of countable) {
    const { phrase, written, nearby } = each;
    const from = new Date(`${written.date}T12:00:00`);
    // A month before the 31st of March would be the 3rd of March.
    if (['month', 'quarter', 'year'].includes(phrase.unit)) from.setDate(15);
    const date = parse(phrase.countable ?? '', from, { forwardDate: isAhead(each) })[0]?.date();
    if (date) each.replacement = wordDate(phrase, date, nearby);
  }
  return dates;
}

/** A bare weekday lies ahead, unless something has been so "since" then. */
function isAhead({ phrase, nearby }: RelativeDate): boolean {
  return /^\w+day$/i.test(phrase.text) && phrase.precision === 'ambiguous' && !/since $/i.test(nearby.before);
}

function findInNote(note: Note, writtenAt: WrittenAt): RelativeDate[] {
  const { file, lines, entries, sections } = note;
  if (!mayHoldPhrase(note.text)) return [];
  const passages = [
    ...entries.filter(entry => entry.kind !== 'code' && mayHoldPhrase(entry.text)),
    ...sections.filter(section => mayHoldPhrase(section.title)),
  ];
  return passages
    .flatMap(({ spans }) =>
      proseLines(spans).map((each, at, all) => ({ ...each, above: all[at - 1], below: all[at + 1] })),
    )
    .flatMap(({ line, text, above, below }) =>
      findPhrases(text, above?.text, below?.text).map(phrase => {
        const source = lines[line - 1] ?? '';
        const end = phrase.index + phrase.text.length;
        const before = source.slice(Math.max(0, phrase.index - NEARBY), phrase.index);
        const nearby = { before, after: source.slice(end, end + NEARBY) };
        return { file, line, column: phrase.index + 1, phrase, nearby, written: writtenAt({ file, line }) };
      }),
    );
}
