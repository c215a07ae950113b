import { sum } from '../base/collections';

/** The length of each line, by its hash. Megabytes of code are compared, so no string is made for a line. */
type Lines = Map<number, number>;

/** Spacing, quote style and closing punctuation are a formatter's business. */
const FORMATTING = /[\s;,'"]/;
const MEANING = /[\p{L}\p{N}]/u;
const [IS_FORMATTING, IS_OTHER, IS_MEANING] = [0, 1, 2];

function classify(code: number): number {
  const character = String.fromCharCode(code);
  return FORMATTING.test(character) ? IS_FORMATTING : MEANING.test(character) ? IS_MEANING : IS_OTHER;
}
const ASCII = Uint8Array.from({ length: 128 }, (_, code) => classify(code));

/** The lines that say something. */
export function essentialLines(text: string): Lines {
  const lines: Lines = new Map();
  const kindOf = ASCII;
  for (let start = 0, end; start < text.length; start = end + 1) {
    end = text.indexOf('\n', start);
    if (end < 0) end = text.length;
    let hash = 0;
    let length = 0;
    let kinds = 0;
    for (let at = start; at < end; at++) {
      const code = text.charCodeAt(at);
      const kind = code < 128 ? (kindOf[code] ?? 0) : classify(code);
      if (kind === IS_FORMATTING) continue;
      hash = Math.imul(hash ^ code, 0x01000193);
      length++;
      kinds |= kind;
    }
    if (kinds & IS_MEANING) lines.set(hash, length);
  }
  return lines;
}

const weightOf = (lines: Lines): number => sum(lines.values());

function sharedWeight(some: Lines, others: Lines): number {
  let weight = 0;
  some.forEach((length, hash) => (weight += others.get(hash) === length ? length : 0));
  return weight;
}

/** The share of the longer text that both have, by whole lines, from 0 to 1. */
export function similarityTo(text: string): (other: string) => number {
  const first = essentialLines(text);
  return other => {
    const second = essentialLines(other);
    const shared = sharedWeight(first, second);
    return shared && shared / Math.max(weightOf(first), weightOf(second));
  };
}

/** The share of `before` that `after` still has, from 0 to 1. */
export function shareLeft(before: Lines, after: Lines): number {
  return sharedWeight(before, after) / (weightOf(before) || 1);
}
