/** Finds the texts that are most like a given one, without comparing it with all. */
import { relationOf, termsOf, type Relation, type Terms } from './terms';

/** These three bound the work for one text, however many there are. */
const PROBES = 8;
const HOLDERS_PER_PROBE = 32;
const NEIGHBOURS = 6;

/** The positions of the few texts that share most of this one's rarest terms. `own` is its own position. */
type Neighbours = (terms: Terms, accept: (position: number) => boolean, own?: number) => number[];

export function indexTerms(texts: readonly Terms[]): Neighbours {
  const holdersOf = new Map<string, number[]>();
  texts.forEach((terms, position) => {
    for (const key of terms.keys()) {
      const holders = holdersOf.get(key);
      if (holders) holders.push(position);
      else holdersOf.set(key, [position]);
    }
  });
  const hits = new Uint8Array(texts.length);

  return (terms, accept, own = -1) => {
    const probes: number[][] = [];
    for (const key of terms.keys()) {
      const holders = holdersOf.get(key);
      if (holders && holders.length > (own < 0 ? 0 : 1)) probes.push(holders);
    }
    const met: number[] = [];
    for (const holders of probes.sort((a, b) => a.length - b.length).slice(0, PROBES)) {
      for (const position of around(holders, own)) {
        const count = hits[position] ?? 0;
        if (count === 0) met.push(position);
        hits[position] = count + 1;
      }
    }
    const needed = terms.size <= 3 || own < 0 ? 1 : Math.max(2, Math.min(probes.length, PROBES) / 3);
    const inOrder = new Int32Array(met).sort();
    const best: number[] = [];
    for (let count = Math.min(probes.length, PROBES); count >= needed; count--) {
      for (let at = 0; at < inOrder.length && best.length < NEIGHBOURS; at++) {
        const position = inOrder[at] ?? 0;
        if (hits[position] === count && position !== own && accept(position)) best.push(position);
      }
    }
    for (const position of met) hits[position] = 0;
    return best;
  };
}

/** Of a term that many hold, only the holders next to `own`. A text from outside may meet any of them. */
function around(holders: readonly number[], own: number): readonly number[] {
  if (own < 0 || holders.length <= HOLDERS_PER_PROBE) return holders;
  let [low, high] = [0, holders.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((holders[middle] ?? 0) < own) low = middle + 1;
    else high = middle;
  }
  const first = Math.max(0, Math.min(low - HOLDERS_PER_PROBE / 2, holders.length - HOLDERS_PER_PROBE));
  return holders.slice(first, first + HOLDERS_PER_PROBE);
}

/** Each list has the closest item first, and no item is in two. `related` ones only share much of the wording. */
export type Matches<T> = Record<Relation, T[]>;

/** Compares texts from outside memory with entries, or with anything else that has a text. Build once, ask often. */
export function matcherFor<T extends { text: string }>(items: readonly T[]): (text: string) => Matches<T> {
  const all = items.map(({ text }) => termsOf(text));
  const neighboursOf = indexTerms(all);
  return text => {
    const terms = termsOf(text);
    const matches: Matches<T> = { repeats: [], opposes: [], related: [] };
    for (const position of neighboursOf(terms, () => true)) {
      const [item, other] = [items[position], all[position]];
      const relation = other && relationOf(terms, other);
      if (item && relation) matches[relation].push(item);
    }
    return matches;
  };
}
