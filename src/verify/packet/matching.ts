/** Ranks lines, paths and commit subjects by the rare words that they share with an entry. It only chooses what is shown. */
import { rememberingEach } from '../../base/collections';
import { FILLERS } from '../../text/stop-words';
import { stem, words } from '../../text/words';

const IDENTIFIER = /[\p{L}\d][\p{L}\d_-]{3,80}/gu;

/** A whole name such as `maxRetries` is a term beside its words, so it counts for more than they do apart. */
function termsOf(text: string): Set<string> {
  const names = (text.match(IDENTIFIER) ?? []).filter(name => /[_-]|.\p{Lu}/u.test(name));
  const parts = words(text).filter(word => word.length > 1 && !FILLERS.has(word));
  return new Set([...names.map(name => `=${name.toLowerCase()}`), ...parts.map(stem)]);
}

const LONGEST_TEXT = 400;

const indexOf = rememberingEach((texts: readonly string[]): Map<string, number[]> => {
  const index = new Map<string, number[]>();
  texts.forEach((text, at) => {
    for (const term of termsOf(text.slice(0, LONGEST_TEXT))) {
      const places = index.get(term);
      if (places) places.push(at);
      else index.set(term, [at]);
    }
  });
  return index;
});

/** The positions of the texts that share two terms or more with `query`, the best first. */
export function bestMatches(texts: readonly string[], query: string): { at: number; score: number }[] {
  const index = indexOf(texts);
  const matches = new Map<number, { at: number; score: number; terms: number }>();
  for (const term of termsOf(query)) {
    const places = index.get(term) ?? [];
    const weight = Math.log(1 + Math.max(texts.length, 100) / places.length);
    for (const at of places) {
      const { score = 0, terms = 0 } = matches.get(at) ?? {};
      matches.set(at, { at, score: score + weight, terms: terms + 1 });
    }
  }
  return [...matches.values()].filter(({ terms }) => terms > 1).sort((a, b) => b.score - a.score);
}
