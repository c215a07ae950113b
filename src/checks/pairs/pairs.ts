import { groupBy, uniqueBy } from '../../base/collections';
import type { Entry, Memory } from '../../memory/types';
import { directDispute, withdrawalDisputes, withoutEchoes, withoutSeries, type Dispute } from './disputes';
import { areDuplicates, areNested, groupDuplicates, type DuplicateGroup, type Twins } from './duplicates';
import { factsOf, type Fact } from './facts';
import { isLoose } from './likeness';
import { indexTerms, type TermIndex } from './neighbours';
import { outgrownLines } from './outgrown';
import { differInValue, overlapOf, type Overlap } from './repetition';
import { loadTogether } from './scope';

/** Two entries that are close, where their wording does not settle how they relate. */
export interface DoubtfulPair {
  a: Entry;
  b: Entry;
  suspicion: 'duplicate' | 'contradiction';
  /** From 0 to 1: how much wording they share. */
  score: number;
}

export interface Pairs {
  duplicates: DuplicateGroup[];
  disputes: Dispute[];
  /** The likeliest first. */
  doubtful: DoubtfulPair[];
}

const LATEST_ALIKE = 4;
const MOST_DOUBTFUL = 200;

export function findPairs(memory: Memory): Pairs {
  const facts = factsOf(memory);
  const index = indexTerms(facts.map(({ statement }) => statement));
  const close: Twins[] = [];
  const loose: Twins[] = [];
  const disputes = withdrawalDisputes(facts, index);
  const withdrawn = groupBy(disputes, ({ a }) => a);
  const doubtful: { a: Fact; b: Fact; score: number }[] = [];

  for (const [a, b] of candidates(facts, index)) {
    const overlap = overlapOf(a.statement, b.statement);
    if (withdrawn.get(a.entry)?.some(({ b: other }) => other === b.entry)) continue;
    if (withdrawn.get(b.entry)?.some(({ b: other }) => other === a.entry)) continue;
    const dispute = overlap.ofShorter >= 0.25 ? directDispute(a, b) : undefined;
    if (dispute) disputes.push(dispute);
    else if (areDuplicates(a, b, overlap)) (isLoose(a, b, overlap) ? loose : close).push([a, b]);
    else if (isDoubtful(a, b, overlap)) doubtful.push({ a, b, score: (overlap.ofShorter + overlap.ofLonger) / 2 });
  }
  return {
    duplicates: groupDuplicates(close, loose),
    disputes: withoutEchoes(uniqueBy([...outgrownLines(facts), ...withoutSeries(disputes)], keyOf), facts),
    doubtful: doubtful
      .sort((x, y) => y.score - x.score)
      .slice(0, MOST_DOUBTFUL)
      .map(({ a, b, score }) => ({
        a: a.entry,
        b: b.entry,
        suspicion: differInValue(a.statement, b.statement) ? 'contradiction' : 'duplicate',
        score,
      })),
  };
}

function keyOf({ a, b }: { a: Entry; b: Entry }): string {
  return [a, b]
    .map(({ file, line }) => `${file}:${line}`)
    .sort()
    .join();
}

/** Each pair once, in the order of the notes. */
function candidates(facts: readonly Fact[], index: TermIndex): [Fact, Fact][] {
  const pairs = new Map<number, [Fact, Fact]>();
  const add = (one: Fact, other: Fact): void => {
    const [a, b] = one.position < other.position ? [one, other] : [other, one];
    pairs.set(a.position * facts.length + b.position, [a, b]);
  };
  const earlierAlike = new Map<string, Fact[]>();
  for (const fact of facts) {
    const meets = (position: number): boolean => loadTogether(fact, facts[position] ?? fact);
    for (const position of index.neighbours(fact.statement, meets, fact.position)) add(fact, facts[position] ?? fact);
    // A copy made of common words has no rare term to be found by.
    const wording = [...fact.statement.terms.keys()].join();
    const alike = earlierAlike.get(wording)?.slice(-LATEST_ALIKE) ?? [];
    for (const other of alike) if (loadTogether(fact, other)) add(fact, other);
    earlierAlike.set(wording, [...alike, fact]);
  }
  return [...pairs.values()];
}

function isDoubtful(a: Fact, b: Fact, { shared, ofShorter, ofLonger }: Overlap): boolean {
  return shared >= 3 && ofShorter >= 0.5 && ofLonger >= 0.25 && !a.target && !b.target && !areNested(a, b);
}
