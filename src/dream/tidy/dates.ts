import { describeSource } from '../../anchors/written';
import { groupBy } from '../../base/collections';
import type { RelativeDate } from '../../checks/dates/gather';
import { wordDay } from '../../checks/dates/wording';
import type { Finding } from '../../checks/rule';
import { noteAt } from '../../checks/snapshot';
import { ANSWER, type Draft } from '../../edits/draft';
import type { Note } from '../../memory/types';
import { quoteLine } from './changes';
import type { Planner } from './planner';
import { rewriteWords, withSubjects } from './words';

type Flagged = RelativeDate & { finding: Finding };

/** One proposal for each line, since the dates on a line share their day of writing. */
export const planDates: Planner = (snapshot, findings) => {
  const flagged = withSubjects(findings, 'relative-date', snapshot.relativeDates);
  return [...groupBy(flagged, ({ file, line }) => `${line} ${file}`).values()].map(dates => {
    const { note } = noteAt(snapshot, dates[0]);
    const known = dates.filter(({ replacement }) => replacement !== undefined);
    return known[0] ? pinDates(note, known[0], known) : askForDate(note, dates[0]);
  });
};

function pinDates(note: Note, { written, line }: Flagged, dates: Flagged[]): Draft {
  const findings = dates.map(({ finding }) => finding);
  const source = describeSource(written);
  return {
    phase: 'tidy',
    kind: 'absolute-date',
    title: findings.map(({ text, replacement = '' }) => `"${text}" → "${replacement}"`).join(', '),
    why: `A relative date means another day each time it is read. This line was written on ${written.date}, going by ${source}.`,
    evidence: [{ ...quoteLine(note, line), commit: written.commit }],
    harm: 'false',
    bulk: dates.every(({ phrase }) => phrase.precision === 'exact' && !phrase.doubtful),
    changes: rewriteWords(note, findings),
    findings: findings.map(({ key }) => key),
  };
}

function askForDate(note: Note, { phrase, setting, written, finding, line }: Flagged): Draft {
  const known = `${written.exact ? 'on' : 'on or before'} ${written.date}, going by ${describeSource(written)}`;
  // A typed day is the person's own answer, however rough the phrase was.
  const replacement = wordDay({ ...phrase, precision: 'exact' }, ANSWER, setting);
  return {
    phase: 'tidy',
    kind: 'ask-date',
    title: `When was "${phrase.text}"?`,
    why: `The line was written ${known}. That is not enough to work out the date.`,
    evidence: [quoteLine(note, line)],
    harm: 'false',
    bulk: false,
    changes: [],
    typed: {
      prompt: `${phrase.unit === 'day' ? 'The day' : `A day in the ${phrase.unit}`} that "${phrase.text}" meant (YYYY-MM-DD)`,
      format: 'date',
      changes: rewriteWords(note, [{ ...finding, replacement }]),
    },
    findings: [finding.key],
  };
}
