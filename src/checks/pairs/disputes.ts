import { isLeadIn } from '../../memory/kinds';
import type { Entry } from '../../memory/types';
import { areNested, areRowsOfOneTable } from './duplicates';
import type { Fact } from './facts';
import type { TermIndex } from './neighbours';
import { opposition, type Opposition } from './opposition';
import { areSnapshots, haveOwnContexts, isAboutItsHeading, loadTogether, standApart } from './scope';
import { countsOn, withdrawalsIn, type Withdrawal } from './withdrawal';

/** Two entries that cannot both be true. Where one takes something back, that one is `a`. */
export interface Dispute extends Pick<Opposition, 'kind' | 'words'> {
  a: Entry;
  b: Entry;
  /** `b` is the index line of the note that holds `a`. */
  outgrown?: true;
}

const disputeOf = (a: Fact, b: Fact, { kind, words }: Opposition): Dispute => ({ kind, words, a: a.entry, b: b.entry });

const isAssertion = ({ inverted, planned }: Fact): boolean => !inverted && !planned;

/** A tick box is a case to check, a cross marks what not to do, and "some pages do" reports an exception. */
const NO_PLAIN_CLAIM = /^(?:\[[ x]\]|[❌✗✘🚫]|(?:some|several|a few|sometimes)\b)/iu;

/** Whether its words can be taken at face value, without what is around them. */
const standsAlone = (fact: Fact): boolean =>
  isAssertion(fact) && !isLeadIn(fact.entry) && !NO_PLAIN_CLAIM.test(fact.entry.text);

const sumsUp = (a: Fact, b: Fact): boolean => a.target === b.note || b.target === a.note;

export function directDispute(a: Fact, b: Fact): Dispute | undefined {
  if (
    sumsUp(a, b) ||
    areNested(a, b) ||
    areRowsOfOneTable(a, b) ||
    !standsAlone(a) ||
    !standsAlone(b) ||
    overrules(a, b)
  )
    return undefined;
  const found = opposition(a.statement, b.statement);
  if (!found || standApart(a, b, found.shared)) return undefined;
  // "Tablet: 400px" measures whatever its heading says.
  if (found.kind === 'number' && (areSnapshots(a, b) || (found.shared < 2 && haveOwnContexts(a, b)))) return undefined;
  return disputeOf(a, b, found);
}

/** Instructions for one part of the project are there to differ from the general ones. */
function overrules(a: Fact, b: Fact): boolean {
  return a.note.deferred !== b.note.deferred;
}

/** Bounds the work for one withdrawal. */
const MOST_HOLDERS = 100;

/** Entries that still count on what another entry calls removed, renamed or missing. */
export function withdrawalDisputes(facts: readonly Fact[], index: TermIndex): Dispute[] {
  const disputes: Dispute[] = [];
  for (const fact of facts.filter(isAssertion)) {
    for (const withdrawal of withdrawalsIn(fact.statement)) {
      for (const position of holdersOf(withdrawal, index)) {
        const other = facts[position];
        if (
          !other ||
          !isAssertion(other) ||
          areNested(fact, other) ||
          sumsUp(fact, other) ||
          !loadTogether(fact, other)
        )
          continue;
        const found = countsOn(other.statement, withdrawal);
        if (!found || standApart(fact, other, found.shared)) continue;
        const isBeside =
          found.kind === 'missing' ? isAboutItsHeading(fact, other) : tellsTheStory(other, fact, withdrawal);
        if (!isBeside) disputes.push(disputeOf(fact, other, found));
      }
    }
  }
  return disputes;
}

/** The note that records a removal may well name the old thing again, as long as it is not an entry's subject. */
function tellsTheStory({ note, statement }: Fact, withdrawer: Fact, { subject }: Withdrawal): boolean {
  return note === withdrawer.note && statement.clauses[0]?.terms[0]?.token.key !== subject[0]?.key;
}

/** Something missing may be there under a name that holds its words, so their holders count too. */
function holdersOf({ kind, subject }: Withdrawal, index: TermIndex): Set<number> {
  const keys = subject.flatMap(({ key, parts = [] }) => (kind === 'missing' ? [key, ...parts] : key));
  const rarest = keys.map(index.holders).sort((a, b) => a.length - b.length);
  return new Set(
    rarest
      .filter(({ length }) => length > 1)
      .slice(0, 3)
      .flatMap(holders => holders.slice(0, MOST_HOLDERS)),
  );
}

/** An index line stands or falls with its note, so a dispute that the note has too is told once. */
export function withoutEchoes(disputes: readonly Dispute[], facts: readonly Fact[]): Dispute[] {
  const targets = new Map(facts.flatMap(({ entry, target }) => (target ? [[entry, target.file] as const] : [])));
  const isEcho = ({ a, b, outgrown }: Dispute): boolean => !outgrown && (targets.has(a) || targets.has(b));
  const notesOf = ({ a, b }: Dispute): string =>
    [a, b]
      .map(entry => targets.get(entry) ?? entry.file)
      .sort()
      .join();
  const disputed = new Set(disputes.filter(dispute => !isEcho(dispute)).map(notesOf));
  const outgrown = new Set(disputes.flatMap(({ b, outgrown }) => (outgrown ? [b] : [])));
  return disputes.filter(
    dispute =>
      !isEcho(dispute) || !(disputed.has(notesOf(dispute)) || outgrown.has(dispute.a) || outgrown.has(dispute.b)),
  );
}

/** One sentence with four or more values in turn lists things, and disputes nothing. */
export function withoutSeries(disputes: readonly Dispute[]): Dispute[] {
  const rivalsOf = new Map<Entry, Set<string>>();
  for (const { a, b, kind, words } of disputes) {
    if (kind !== 'number' && kind !== 'value') continue;
    rivalsOf.set(a, (rivalsOf.get(a) ?? new Set<string>()).add(words[1]));
    rivalsOf.set(b, (rivalsOf.get(b) ?? new Set<string>()).add(words[0]));
  }
  return disputes.filter(({ a, b }) => [a, b].every(entry => (rivalsOf.get(entry)?.size ?? 0) < 3));
}
