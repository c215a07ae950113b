/** Which entries a prompt is about: the cosine between their words, with rare words counting most. */
import { edgesOf } from '../../base/text';
import { stem, words } from '../../text/words';

export interface TermIndex {
  /** Words that tell nothing, as they are spelled. */
  ignored: string[];
  /** The entries that hold each stem, as `;stem:1,5;other:2;`. One text is searched faster than an object is parsed. */
  postings: string;
  /** The length of each entry's vector. */
  norms: number[];
}

/** A longer prompt holds a pasted document, and the request stands at its start or its end. */
const EDGE = 1000;
const LEAST_SIMILARITY = 0.25;
/** One word in common may be chance, unless it is most of what both say. */
const LEAST_SIMILARITY_OF_ONE_WORD = 0.4;
/** A word that memory lacks may mean another subject, or only other wording. */
const SHARE_OF_UNKNOWN_WORD = 0.5;
/** Keeps the words of a memory with few entries from all looking common. */
const PRIOR_ENTRIES = 20;

export function termsOf(text: string, ignored: ReadonlySet<string>): string[] {
  const telling = words(text).filter(word => !ignored.has(word) && !/^(?:\d+|[a-z])$/.test(word));
  return [...new Set(telling.map(stem))];
}

export function weightOf(holders: number, entries: number): number {
  return Math.log((entries + PRIOR_ENTRIES) / holders);
}

/** Ids, best first. */
export function matchingEntries({ ignored, postings, norms }: TermIndex, prompt: string): number[] {
  const shared = new Map<number, { count: number; product: number }>();
  let squares = 0;
  for (const term of termsOf(edgesOf(prompt, EDGE), new Set(ignored))) {
    const holders = holdersOf(postings, term);
    const square = weightOf(holders.length || 1, norms.length) ** 2;
    squares += holders.length > 0 ? square : square * SHARE_OF_UNKNOWN_WORD;
    for (const id of holders) {
      const { count = 0, product = 0 } = shared.get(id) ?? {};
      shared.set(id, { count: count + 1, product: product + square });
    }
  }
  return [...shared]
    .map(([id, { count, product }]) => ({ id, count, similarity: product / Math.sqrt(squares) / (norms[id] ?? 1) }))
    .filter(({ count, similarity }) => similarity >= (count > 1 ? LEAST_SIMILARITY : LEAST_SIMILARITY_OF_ONE_WORD))
    .sort((a, b) => b.similarity - a.similarity)
    .map(({ id }) => id);
}

function holdersOf(postings: string, term: string): number[] {
  const at = postings.indexOf(`;${term}:`);
  const start = at + `;${term}:`.length;
  return at < 0 ? [] : postings.slice(start, postings.indexOf(';', start)).split(',').map(Number);
}
