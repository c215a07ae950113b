import type { Entry } from '../../memory/types';
import { areNested, areRowsOfOneTable } from './duplicates';
import type { Fact } from './facts';
import type { TermIndex } from './neighbours';
import { opposition, type Opposition } from './opposition';
import { areSnapshots, isAboutItsHeading, loadTogether, standApart } from './scope';
import { countsOn, withdrawalsIn, type Withdrawal } from './withdrawal';

/** Two entries that cannot both be true. Where one takes something back, that one is `a`. */
export interface Dispute extends Pick<Opposition, 'kind' | 'words'> {
  a: Entry;
  b: Entry;
}

const disputeOf = (a: Fact, b: Fact, { kind, words }: Opposition): Dispute => ({ kind, words, a: a.entry, b: b.entry });

const isAssertion = ({ inverted, planned }: Fact): boolean => !inverted && !planned;

export function directDispute(a: Fact, b: Fact): Dispute | undefined {
  if (areNested(a, b) || areRowsOfOneTable(a, b) || !isAssertion(a) || !isAssertion(b) || overrules(a, b)) return undefined;
  const found = opposition(a.statement, b.statement);
  if (!found || standApart(a, b, found.shared) || (found.kind === 'number' && areSnapshots(a, b))) return undefined;
  return disputeOf(a, b, found);
}

/** Instructions for one part of the project are there to differ from the general ones. */
function overrules(a: Fact, b: Fact): boolean {
  return a.note.deferred !== b.note.deferred;
}

/** A name that more entries hold than this is too general to be what one of them takes back. */
const MOST_HOLDERS = 40;

/** Entries that still count on what another entry calls removed, renamed or missing. */
export function withdrawalDisputes(facts: readonly Fact[], index: TermIndex): Dispute[] {
  const disputes: Dispute[] = [];
  for (const fact of facts.filter(isAssertion)) {
    for (const withdrawal of withdrawalsIn(fact.statement)) {
      for (const position of holdersOf(withdrawal, index)) {
        const other = facts[position];
        if (!other || !isAssertion(other) || areNested(fact, other) || !loadTogether(fact, other)) continue;
        const found = countsOn(other.statement, withdrawal);
        if (!found || standApart(fact, other, found.shared)) continue;
        if (found.kind !== 'missing' || !isAboutItsHeading(fact, other)) disputes.push(disputeOf(fact, other, found));
      }
    }
  }
  return disputes;
}

function holdersOf({ subject }: Withdrawal, index: TermIndex): Set<number> {
  const keys = subject.flatMap(({ key, parts = [] }) => [key, ...parts]);
  const holders = keys.map(index.holders).filter(({ length }) => length <= MOST_HOLDERS);
  return new Set(holders.flat());
}
