import { describeSource } from '../../anchors/written';
import type { RelativeDate } from '../dates/gather';
import type { Claim, Rule } from '../rule';

export const relativeDate: Rule = {
  id: 'relative-date',
  severity: 'warning',
  summary: 'A date such as "yesterday" means another day each time it is read.',
  check: ({ relativeDates }) => relativeDates.map(toClaim),
};

function toClaim({ file, line, column, phrase, written, replacement }: RelativeDate): Claim {
  const place = { file, line, endLine: line, column, text: phrase.text };
  const severity = phrase.doubtful ? 'hint' : undefined;
  if (replacement === undefined) {
    const message = `"${phrase.text}" depends on when it is read, and nothing records which date was meant.`;
    return { ...place, severity, message };
  }
  const source = describeSource(written);
  return {
    ...place,
    severity,
    message: `"${phrase.text}" was written on ${written.date}, going by ${source}, so it means "${replacement}".`,
    replacement,
    evidence: [{ quote: `Written on ${written.date}, going by ${source}`, file, line, commit: written.commit }],
  };
}
