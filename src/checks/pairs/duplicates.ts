import type { Entry } from '../../memory/types';
import type { Fact } from './facts';
import { differ, repeats, type Overlap } from './repetition';
import { loadTogether, standApart } from './scope';
import { isStructural, rankOf } from './standing';

export interface DuplicateGroup {
  /** The one in the best place. */
  keeper: Entry;
  copies: [Entry, ...Entry[]];
}

export function areDuplicates(a: Fact, b: Fact, overlap: Overlap): boolean {
  // An index line sums up its note, and is needed to reach it whatever else says the same.
  if (a.target !== b.target || !isClaim(a) || !isClaim(b) || areNested(a, b) || areRowsOfOneTable(a, b)) return false;
  return repeats(a.statement, b.statement, overlap) && !standApart(a, b, overlap.shared);
}

const CROSS_REFERENCE = /^(?:see|related|files?|sources?)\b/i;

function isClaim({ entry, statement }: Fact): boolean {
  if (CROSS_REFERENCE.test(entry.text)) return false;
  return !(/[:：]$/.test(entry.text) && statement.terms.size < 6);
}

export function areNested({ entry: a }: Fact, { entry: b }: Fact): boolean {
  return a.file === b.file && a.line <= b.blockEndLine && b.line <= a.blockEndLine;
}

export function areRowsOfOneTable({ entry: a }: Fact, { entry: b }: Fact): boolean {
  return (
    a.file === b.file &&
    a.kind === 'row' &&
    b.kind === 'row' &&
    a.text !== b.text &&
    a.columns?.join() === b.columns?.join()
  );
}

/** Each entry joins the group of its best-placed twin, unless it differs from another member. */
export function groupDuplicates(twins: ReadonlyMap<Fact, readonly Fact[]>): DuplicateGroup[] {
  const groupOf = new Map<Fact, Fact[]>();
  const groups: Fact[][] = [];
  for (const fact of [...twins.keys()].sort(byWorthKeeping)) {
    const placed = (twins.get(fact) ?? []).filter(twin => groupOf.has(twin)).sort(byWorthKeeping);
    let group = placed.map(twin => groupOf.get(twin)).find(members => members && fitsIn(fact, members));
    if (!group) groups.push((group = placed.slice(0, 1)));
    group.push(fact);
    groupOf.set(fact, group);
  }
  return groups.flatMap(([keeper, first, ...others]) =>
    keeper && first ? [{ keeper: keeper.entry, copies: [first.entry, ...others.map(({ entry }) => entry)] }] : [],
  );
}

const MEMBERS_COMPARED = 8;

function fitsIn(fact: Fact, members: readonly Fact[]): boolean {
  return members
    .slice(0, MEMBERS_COMPARED)
    .every(member => loadTogether(fact, member) && !differ(fact.statement, member.statement));
}

function byWorthKeeping(a: Fact, b: Fact): number {
  const hasNested = ({ entry }: Fact): number => Number(entry.blockEndLine > entry.endLine);
  return (
    rankOf(a) - rankOf(b) ||
    Number(a.note.writable) - Number(b.note.writable) ||
    Number(isStructural(b)) - Number(isStructural(a)) ||
    hasNested(b) - hasNested(a) ||
    b.statement.terms.size - a.statement.terms.size ||
    a.position - b.position
  );
}
