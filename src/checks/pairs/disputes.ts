import type { Entry } from '../../memory/types';
import { areNested, areRowsOfOneTable } from './duplicates';
import type { Fact } from './facts';
import type { TermIndex } from './neighbours';
import { opposition, type Opposition } from './opposition';
import { areSnapshots, loadTogether, standApart } from './scope';
import { countsOn, withdrawalsIn } from './withdrawal';

/** Two entries that cannot both be true. Where one takes something back, that one is `a`. */
export interface Dispute extends Pick<Opposition, 'kind' | 'words'> {
  a: Entry;
  b: Entry;
}

const disputeOf = (a: Fact, b: Fact, { kind, words }: Opposition): Dispute => ({ kind, words, a: a.entry, b: b.entry });

export function directDispute(a: Fact, b: Fact): Dispute | undefined {
  if (areNested(a, b) || areRowsOfOneTable(a, b) || a.inverted || b.inverted || overrules(a, b)) return undefined;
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
  return facts.flatMap(fact =>
    (fact.inverted ? [] : withdrawalsIn(fact.statement)).flatMap(withdrawal => {
      const holders = withdrawal.subject.map(({ key }) => index.holders(key)).filter(({ length }) => length > 1);
      const [rarest = []] = holders.sort((a, b) => a.length - b.length);
      return rarest.slice(0, MOST_HOLDERS).flatMap(position => {
        const other = facts[position];
        if (!other || other.inverted || areNested(fact, other) || !loadTogether(fact, other)) return [];
        const found = countsOn(other.statement, withdrawal);
        return found && !standApart(fact, other, found.shared) ? [disputeOf(fact, other, found)] : [];
      });
    }),
  );
}
