import { addDays } from '../../base/dates';
import { ANSWER, type Draft, type Evidence } from '../../edits/draft';
import { inlineField, isPinned, textField } from '../../memory/metadata';
import { hasExpired, headOf, type Expiry } from '../../memory/shelf-life';
import { harmOfFalse, quoteLine, setFieldsIfPossible } from '../../repairs/changes';
import { archivePart, nameOf, noteBehind } from '../../repairs/parts';
import type { Snapshot } from '../../snapshot/snapshot';
import { readDays } from '../../text/spelled-date';
import { atSpan, findingsOf, tidyDraft, type Finding, type Rule } from '../rule';

/** In days: how recent a use must be, how near the expiry, and how long a renewal lasts. */
const RENEWAL = { recent: 14, ahead: 7, lasts: 90 };

/** Stands in for the typed answer while the field is set, since YAML would refuse the control characters of `ANSWER`. */
const STAND_IN = '0000-00-00';

export const expired: Rule<{ expiry: Expiry }> = {
  id: 'expired',
  severity: 'warning',
  summary: 'A note, a section or an entry is past its date, or has a date that cannot be read.',
  check: ({ expiries, today }) =>
    expiries.flatMap(expiry => {
      const { note, line, spelled } = expiry;
      const message = complaint(expiry, today);
      const column = Math.max(1, (note.lines[line - 1] ?? '').lastIndexOf(spelled) + 1);
      if (message === undefined) return [];
      return { ...atSpan(note, { line, column, text: spelled }), message, subject: { expiry } };
    }),
  // It goes through all dates, since what is still in use is renewed before it expires.
  repair: (snapshot, flagged) =>
    snapshot.expiries.flatMap(expiry => {
      const { note, part } = expiry;
      if (!note.writable || snapshot.isIgnored(note.file) || isPinned(note, part)) return [];
      const own = findingsOf(flagged.filter(each => each.expiry === expiry));
      const isPast = hasExpired(expiry, snapshot.today);
      if (own.length === 0) return isPast ? [] : renewal(snapshot, expiry, own);
      // Both touch the date's line, so archiving waits until the renewal is decided.
      return isPast ? [renewal(snapshot, expiry, own), archiving(snapshot, expiry, own)].flat() : question(expiry, own);
    }),
};

function complaint(expiry: Expiry, today: string): string | undefined {
  const { note, part, spelled, days } = expiry;
  if (hasExpired(expiry, today)) return `This ${part ? 'text' : 'note'} expired on ${days.join(' or ')}.`;
  if (days.length === 1 || isPinned(note, part)) return undefined;
  const trouble = days.length === 0 ? 'is not a date with a day, a month and a year' : `may mean ${days.join(' or ')}`;
  return `The expiry "${spelled}" ${trouble}. Write it as YYYY-MM-DD.`;
}

function archiving(snapshot: Snapshot, { note, part, line, days }: Expiry, findings: Finding[]): Draft | [] {
  const reason = `It expired on ${days.join(' or ')}.`;
  const changes = archivePart(snapshot, note, part, { reason });
  if (changes.length === 0) return [];
  return tidyDraft(findings, {
    kind: 'archive-expired',
    title: `Archive ${nameOf(note, part)}, which has expired`,
    why: `${reason} It can be restored from the archive.`,
    evidence: [quoteLine(note, line)],
    harm: harmOfFalse(snapshot, [{ file: note.file, line }]),
    bulk: true,
    changes,
  });
}

function renewal(snapshot: Snapshot, expiry: Expiry, findings: Finding[]): Draft | [] {
  const { note, part, line, days } = expiry;
  const [day] = days;
  if (day === undefined || day > addDays(snapshot.today, RENEWAL.ahead)) return [];
  const use = recentUse(snapshot, expiry);
  const expires = addDays(snapshot.today, RENEWAL.lasts);
  const changes = use ? setFieldsIfPossible(note, part, { expires }) : [];
  if (!use || changes.length === 0) return [];
  return tidyDraft(findings, {
    kind: 'renew',
    title: `Renew ${nameOf(note, part)} until ${expires}`,
    why: `It ${day < snapshot.today ? 'expired' : 'expires'} on ${day}, but is still in use. ${use.quote}`,
    evidence: [quoteLine(note, line), use],
    harm: 'lost',
    changes,
  });
}

/** Every session loads the index, so only the reading of a note's own file is a use. */
function recentUse(snapshot: Snapshot, { note, part }: Expiry): Evidence | undefined {
  const since = addDays(snapshot.today, -RENEWAL.recent);
  const stamp = part ? inlineField(note, headOf(part), 'confirmed') : textField(note, 'confirmed');
  const [confirmed] = readDays(stamp ?? '');
  if (confirmed !== undefined && confirmed >= since) return { quote: `A person confirmed it on ${confirmed}.` };
  const opened = (part && noteBehind(snapshot, part)) ?? note;
  const read = opened.role === 'topic' ? snapshot.origins.lastUsed(opened) : undefined;
  return read && read.date >= since
    ? { quote: `A session read it on ${read.date}.`, session: read.session }
    : undefined;
}

function question({ note, part, line, spelled, days }: Expiry, findings: Finding[]): Draft | [] {
  const expiring = (expires: string): Draft['changes'] => setFieldsIfPossible(note, part, { expires });
  const changes = expiring(STAND_IN).map(change =>
    'lines' in change ? { ...change, lines: change.lines.map(text => text.replace(STAND_IN, ANSWER)) } : change,
  );
  if (changes.length === 0) return [];
  return tidyDraft(findings, {
    kind: 'ask-expiry',
    title: `When does ${nameOf(note, part)} expire?`,
    why: `"${spelled}" does not name one day, so it would never be acted on.`,
    evidence: [quoteLine(note, line)],
    choices: days.length > 0 ? days.map(day => ({ id: day, label: day, changes: expiring(day) })) : undefined,
    typed: { prompt: 'The last day on which it holds', format: 'date', changes },
  });
}
