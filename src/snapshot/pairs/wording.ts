/** The very words of an entry, and the two ways in which the same words can disagree. */
import path from 'node:path';
import { rememberingEach } from '../../base/collections';
import { HAS_SCHEME } from '../../memory/pointers';
import type { Entry } from '../../memory/types';

/**
 * Equal for entries that differ only in spacing, emphasis, an opening capital or a closing full stop. Other capitals
 * count, since `-d` is not `-D`, and so do link targets and what is struck through.
 */
export const wordingOf = rememberingEach(({ file, text, spans }: Entry): string => {
  const flat = text
    .normalize('NFC')
    .replace(/\s+/g, ' ')
    .replace(/(?<=[^. ])[.。]$/, '');
  const opened = spans[0]?.kind === 'code' ? flat : flat.replace(/^\p{Lu}(?=\p{Ll}* )/u, first => first.toLowerCase());
  const unseen = spans.flatMap(({ kind, text: target, struck }) => {
    if (kind === 'link') return HAS_SCHEME.test(target) ? target : path.resolve(path.dirname(file), target);
    return struck ? `~${target}` : [];
  });
  return [opened, ...unseen].join('\n');
});

/** What is left of an entry without one value, or without its negation. Entries with one frame and two fillings clash. */
export interface Frame {
  frame: string;
  filling: string;
}

/** A longer entry that differs from another in one place is a form, filled in twice. */
const LONGEST = 200;
const NUMBER = /(?<=[\s:=(])\d+(?:[.,]\d+)*(?: ?(?:ms|s|(?:second|minute|hour|day|week)s?|[kmg]b))?(?![\w/:-])/gi;
/** After "is" or "=", the last word of an entry is a value if it is set as code. */
const LAST_VALUE = /(?<= (?:is|=) )\S+$/;
const NEGATION = /\b(?:always|never|(?:(?:do|does) )?not|(?:do|does)n['’]t) |不要|必须/i;

export const framesOf = rememberingEach((entry: Entry): Frame[] => {
  const text = wordingOf(entry);
  if (text.length > LONGEST) return [];
  const last = entry.spans.findLast(({ text: words }) => /[^.\s]/.test(words));
  const literal = last?.kind === 'code' && !/^\d/.test(last.text) ? LAST_VALUE.exec(text) : null;
  const values = [...text.matchAll(NUMBER), ...(literal ? [literal] : [])]
    // The number of "Phase 2 is done" or "Step 3: lint" says which thing is meant.
    .filter(({ 0: value, index }) => /\S\s+\S|[:=]|\P{ASCII}/u.test(text.slice(0, index)) || text.endsWith(value))
    .map(({ 0: value, index }): Frame => {
      const frame = `${text.slice(0, index)}\0${text.slice(index + value.length)}`;
      return { frame, filling: sizeOf(value) };
    });
  const [word = ''] = NEGATION.exec(text) ?? [];
  const filling = /^(?:always |必须)?$/i.test(word) ? 'yes' : 'no';
  return [...values, { frame: text.replace(word, ''), filling }];
});

const SECONDS: Record<string, number> = { second: 1, minute: 60, hour: 3600, day: 86_400, week: 604_800 };

/** Two hours are 120 minutes, and 1,000 is 1000. */
function sizeOf(value: string): string {
  const [amount = '', unit = ''] = value.replace(/,(?=\d{3}\b)/g, '').split(' ');
  const seconds = SECONDS[unit.replace(/s$/, '')];
  return seconds ? `${Number(amount) * seconds}s` : amount + unit;
}
