import { isPinned } from '../../memory/metadata';
import { hasExpired, type Expiry } from '../../memory/shelf-life';
import type { Claim, Rule } from '../rule';

export const expired: Rule = {
  id: 'expired',
  severity: 'warning',
  summary: 'A note, a section or an entry is past its date, or has a date that cannot be read.',
  check: ({ lifecycle, today }) =>
    lifecycle.expiries.flatMap((expiry): Claim[] => {
      const { note, line, spelled } = expiry;
      const message = complaint(expiry, today);
      const column = Math.max(1, (note.lines[line - 1] ?? '').lastIndexOf(spelled) + 1);
      return message === undefined ? [] : [{ file: note.file, line, endLine: line, column, text: spelled, message }];
    }),
};

function complaint(expiry: Expiry, today: string): string | undefined {
  const { note, part, spelled, days } = expiry;
  if (hasExpired(expiry, today)) return `This ${part ? 'text' : 'note'} expired on ${days.join(' or ')}.`;
  if (days.length === 1 || isPinned(note, part)) return undefined;
  const trouble = days.length === 0 ? 'is not a date with a day, a month and a year' : `may mean ${days.join(' or ')}`;
  return `The expiry "${spelled}" ${trouble}. Write it as YYYY-MM-DD.`;
}
