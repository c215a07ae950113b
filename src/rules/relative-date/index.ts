import { describeSource } from '../../anchors/written';
import { groupBy } from '../../base/collections';
import { ANSWER, type Draft } from '../../edits/draft';
import { entryAt } from '../../memory/metadata';
import type { Note } from '../../memory/types';
import { quoteLine, rewriteWords } from '../../repairs/changes';
import { isWorthAsking, LEAVE, waysToMend } from '../../repairs/reword';
import { noteAt, type Snapshot } from '../../snapshot/snapshot';
import { findingsOf, tidyDraft, type Claim, type Flagged, type Rule } from '../rule';
import { isDatedRecord } from '../stale/cues';
import { gatherRelativeDates, type RelativeDate } from './find';
import { wordDay } from './wording';

export const relativeDate: Rule<RelativeDate, RelativeDate[]> = {
  id: 'relative-date',
  severity: 'warning',
  summary: 'A date such as "yesterday" means another day each time it is read.',
  gather: gatherRelativeDates,
  check: (_, dates) => dates.map(date => ({ ...toClaim(date), subject: date })),
  // One proposal for each line, since the dates on a line share their day of writing.
  repair: (snapshot, flagged) =>
    [...groupBy(flagged, ({ file, line }) => `${line} ${file}`).values()].map(dates => {
      const { note } = noteAt(snapshot, dates[0]);
      const [first, ...others] = dates.filter(
        ({ replacement, phrase }) => replacement !== undefined && phrase.datesEvent,
      );
      return first ? pinDates(note, [first, ...others]) : askForDate(snapshot, note, dates[0]);
    }),
};

function toClaim({ file, line, column, phrase, written, replacement }: RelativeDate): Claim {
  const place = { file, line, endLine: line, column, text: phrase.text };
  const severity = phrase.doubtful ? 'hint' : undefined;
  if (replacement === undefined) {
    const message = `"${phrase.text}" depends on when it is read, and nothing records which date was meant.`;
    return { ...place, severity, message };
  }
  const when = `on ${written.date}, going by ${describeSource(written)}`;
  const message = `"${phrase.text}" was written ${when}, so it means "${replacement}".`;
  const evidence = [{ quote: `Written ${when}`, file, line, commit: written.commit }];
  return { ...place, severity, message, replacement, evidence };
}

function pinDates(note: Note, dates: [Flagged<RelativeDate>, ...Flagged<RelativeDate>[]]): Draft {
  const [{ written, line }] = dates;
  const findings = findingsOf(dates);
  const source = describeSource(written);
  return tidyDraft(findings, {
    kind: 'absolute-date',
    title: findings.map(({ text, replacement = '' }) => `"${text}" → "${replacement}"`).join(', '),
    why: `A relative date means another day each time it is read. This line was written on ${written.date}, going by ${source}.`,
    evidence: [{ ...quoteLine(note, line), commit: written.commit }],
    harm: 'false',
    bulk: dates.every(({ phrase }) => phrase.precision === 'exact'),
    changes: rewriteWords(note, findings),
  });
}

function askForDate(snapshot: Snapshot, note: Note, date: Flagged<RelativeDate>): Draft {
  const { phrase, nearby, written, finding, line, replacement } = date;
  const known = `${written.exact ? 'on' : 'on or before'} ${written.date}, going by ${describeSource(written)}`;
  const question = tidyDraft([finding], {
    kind: 'ask-date',
    title: `When was "${phrase.text}"?`,
    evidence: [quoteLine(note, line)],
    harm: 'false',
    // In a dated record the reader has the day at hand, and a table's cell is seldom a sentence.
    onRequest: isDatedRecord(note, finding) || entryAt(note, line)?.kind === 'row' || !isWorthAsking(snapshot, finding),
  });
  if (replacement !== undefined) {
    const offered = [{ id: 'update', label: `Write "${replacement}"`, changes: rewriteWords(note, [finding]) }];
    const ways = waysToMend(snapshot, finding, { reason: 'Its date was relative.' }, { offered });
    const why = `The line was written ${known}. The words may count from that day, or be a manner of speaking.`;
    return { ...question, ...ways, why, choices: [...offered, LEAVE] };
  }
  // A typed day is the person's own answer, however rough the phrase was.
  const typed = wordDay({ ...phrase, precision: 'exact' }, ANSWER, nearby);
  return {
    ...question,
    why: `The line was written ${known}. That is not enough to work out the date.`,
    // With neither a day to offer nor an event to date, the words are mostly a manner of speaking.
    onRequest: question.onRequest === true || !phrase.datesEvent,
    choices: [LEAVE],
    typed: {
      prompt: `${phrase.unit === 'day' ? 'The day' : `A day in the ${phrase.unit}`} that "${phrase.text}" meant (YYYY-MM-DD)`,
      format: 'date',
      changes: rewriteWords(note, [{ ...finding, replacement: typed }]),
    },
  };
}
