/** The listed phrases that name a time by counting from the day of writing. */
import { PAST_VERBS } from '../../text/past';
import { sentenceAround } from '../../text/sentences';

type Unit = 'day' | 'week' | 'weekend' | 'month' | 'quarter' | 'year' | 'sprint';

export interface Phrase {
  /** As written, with any `'s`. */
  text: string;
  /** Where it starts in the text that was searched. */
  index: number;
  unit: Unit;
  /** The words from which the date is counted. Absent where the calendar cannot tell. */
  countable?: string;
  /** `morning`, `night` and so on. */
  partOfDay?: string;
  /** `rough` is "three weeks ago"; `ambiguous` is "next Friday", which people count in two ways. */
  precision: 'exact' | 'rough' | 'ambiguous';
  /** The words may well mean no particular date. */
  doubtful: boolean;
  /** Its sentence has the one shape that leaves no room for a manner of speaking: somebody did something then. */
  datesEvent: boolean;
}

const PART = 'morning|afternoon|evening|night';
const WEEKDAY = '(?:mon|tues|wednes|thurs|fri|satur|sun)day';
const COUNT = '\\d{1,3}|an?|one|two|three|four|five|six|seven|eight|nine|ten|twelve';
const SPAN = '(?:day|week|month|year)s?';

const PHRASE = new RegExp(
  `(?<![\\w/.=-])(?:${[
    `(?<day>(?:the )?day (?:before yesterday|after tomorrow)|yesterday|tomorrow)(?: (?<dayPart>${PART}))?`,
    `(?<sameDay>(?:earlier|later) today|tonight|this (?:${PART})|today)`,
    '(?<lastNight>last night)',
    `(?<weekday>(?:last|this|next) ${WEEKDAY}|(?<=\\b(?:by|until|since|due|begins|starts|ends) )${WEEKDAY})`,
    '(?:(?:earlier|later) )?(?<period>(?:last|this|next) (?<periodUnit>weekend|week|month|quarter|year|sprint))',
    `(?:(?:about|around|roughly) )?(?<distance>(?:${COUNT}|a few|a couple of|several) ${SPAN} (?:ago|from now)|in (?:${COUNT}) ${SPAN})`,
  ].join('|')})(?:['’]s)?(?![\\w/=(-]|\\.\\w)`,
  'gi',
);

/** "The last week of March" and "every next month" count from something else. */
const DETERMINER = /\b(the|a|an|each|every|its|their|our|your|my) $/i;
/** What a program does day after day: "the job exports yesterday's orders". */
const HABIT =
  /\b(every|each|daily|nightly|weekly|monthly|always|never|whenever|when|if|cron|defaults?|shows?|displays?|returns?|means|filters?|compares?|counts|exports|fetches|loads|processes|reads|renders|covers)\b/i;
const PAST = new RegExp(String.raw`\b(?:${PAST_VERBS})\b`, 'i');
const APPOINTMENT = /\b(due|deadline|ships|launch(es)?|release is|freeze|demo|meeting|will|planned|scheduled)\b/i;
const CLAUSE_END = /[.!?;:,](?:\s|$)|[()—|]/;
const CONTEXT = 120;

export function mayHoldPhrase(text: string): boolean {
  return /day|tomorrow|night|week|month|year|quarter|sprint|this (morn|aftern|even)/i.test(text);
}

/** A sentence may run on from the line `above`, and into the one `below`. */
export function findPhrases(text: string, above = '', below = ''): Phrase[] {
  return [...text.matchAll(PHRASE)].flatMap(({ 0: words, index, groups = {} }) => {
    const before = `${above.trim()} ${text.slice(Math.max(0, index - CONTEXT), index).trimStart()}`.slice(-CONTEXT);
    const end = index + words.length;
    const after = `${text.slice(end, end + CONTEXT).trimEnd()} ${below.trim()}`.slice(0, CONTEXT);
    const lead = before.split(CLAUSE_END).at(-1) ?? '';
    const clause = `${lead} ${after.split(CLAUSE_END)[0] ?? ''}`;
    if (DETERMINER.test(before) || isDatedAlready(before, after) || !meansDate(words, lead, clause)) return [];
    if (isLabel(words, before)) return [];
    const reading = read(groups);
    const sentence = sentenceAround(before, after).join(' ');
    const isHabit = HABIT.test(sentence) || (/['’]s$/.test(words) && !PAST.test(clause));
    // "Postgres today, anything tomorrow" speaks of the future at large.
    const isFigure = /^(tomorrow|next)/i.test(words) && /\btoday\b/i.test(sentence);
    const doubtful = isHabit || isFigure || reading.unit === 'sprint' || new RegExp(`^${WEEKDAY}`, 'i').test(words);
    const datesEvent = !doubtful && !/['’]s$/.test(words) && tellsOfDeed(clause);
    return [{ text: words, index, ...reading, doubtful, datesEvent }];
  });
}

/** "We moved the queue", "Fixed the importer" or "The queue was moved", with no second verb for the day to belong to. */
function tellsOfDeed(clause: string): boolean {
  const [first = '', second = '', ...rest] = clause
    .trim()
    .replace(/^the user/i, 'user')
    .split(/\s+/);
  const isActive = /^(?:we|i|user)$/i.test(first)
    ? PAST.test(second)
    : /^[A-Z]/.test(first) && PAST.test(first) && /^(?:the|an?|[^a-z].*)?$/.test(second);
  const isPassive = /\b(?:was|were) \w+ed\b/.test(clause) && [first, second, ...rest].length <= 10;
  return (isActive || isPassive) && !/\b(?:that|which|what|who|is|are|to be|from|than|for|of|as)\b/i.test(clause);
}

/** "Yesterday (2026-03-01)", "next Friday, March 6" or "2026-03-01 (yesterday)". */
function isDatedAlready(before: string, after: string): boolean {
  const date = /^[ ,(=:—–-]{1,4}(\d{4}-\d\d|(\d\d? )?(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.? \d)/;
  return date.test(after) || /\d{4}-\d\d-\d\d \($/.test(before);
}

/** Title case, or a capital in mid-sentence, marks the name of a tab or a column: "the Last Week filter". */
function isLabel(words: string, before: string): boolean {
  const isCapital = /^[A-Z][a-z]/.test(words) && (/[\p{L},] $/u.test(before) || / [A-Z]/.test(words));
  return isCapital && !new RegExp(`(?:^| )${WEEKDAY}`, 'i').test(words);
}

/** "Today" is mostly "at present", and "in 30 days" mostly a duration. */
function meansDate(words: string, lead: string, clause: string): boolean {
  if (/^in /i.test(words)) return APPOINTMENT.test(clause) && !PAST.test(clause.replace(APPOINTMENT, ''));
  if (!/^today/i.test(words)) return true;
  if (/\b(due|deadline)\b/i.test(clause)) return true;
  // A participle after "is", or one in a list of states, tells of the present.
  const isPresent = /\b(is|are|has|have|does|do|only|still|not|no|nothing|\w{3,}[^s\W]s (?:\w+ed))\b/i.test(clause);
  const afterSubject = clause.matchAll(/\b(?:we|i|user|they|he|she|was|were|got) (?:just |also )?(\w+)/gi);
  const verbs = [lead.trim().split(' ')[0], ...[...afterSubject].map(([, verb]) => verb)];
  return !isPresent && verbs.some(verb => PAST.test(verb ?? ''));
}

type Reading = Pick<Phrase, 'unit' | 'countable' | 'partOfDay' | 'precision'>;

function read(groups: Record<string, string | undefined>): Reading {
  const { day, dayPart, sameDay, lastNight, weekday, period, periodUnit, distance = '' } = groups;
  if (day) return { unit: 'day', countable: countDay(day), partOfDay: dayPart?.toLowerCase(), precision: 'exact' };
  if (sameDay) {
    const partOfDay = new RegExp(PART).exec(sameDay.toLowerCase())?.[0];
    return { unit: 'day', countable: 'today', partOfDay, precision: 'exact' };
  }
  if (lastNight) return { unit: 'day', countable: 'yesterday', partOfDay: 'night', precision: 'exact' };
  if (weekday) return { unit: 'day', countable: weekday, precision: 'ambiguous' };
  if (period) {
    const unit = periodUnit?.toLowerCase() as Unit;
    if (unit === 'sprint') return { unit, precision: 'rough' };
    if (unit === 'weekend') return { unit, countable: period.replace(/end$/i, ''), precision: 'ambiguous' };
    return { unit, countable: /^this/i.test(period) ? 'today' : period, precision: 'exact' };
  }
  const unit = (/month|year/.exec(distance.toLowerCase())?.[0] ?? 'day') as Unit;
  return { unit, countable: distance, precision: /^(?!a |several).* days?\b/i.test(distance) ? 'exact' : 'rough' };
}

function countDay(words: string): string {
  if (/before/i.test(words)) return '2 days ago';
  return /after/i.test(words) ? 'in 2 days' : words;
}
