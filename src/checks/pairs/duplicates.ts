import { isLeadIn } from '../../memory/kinds';
import { isPinned } from '../../memory/metadata';
import type { Entry } from '../../memory/types';
import type { Fact } from './facts';
import { differ, repeats, type Overlap } from './repetition';
import { isAboutItsHeading, isLogLine, loadTogether, shareContext, standApart } from './scope';
import { isMarked, isRider, isStructural, rankOf, ridersOf } from './standing';
import { mentions } from './statement';
import { LINKING_WORDS } from './vocabulary';

export interface DuplicateGroup {
  /** The one in the best place. */
  keeper: Entry;
  copies: [Entry, ...Entry[]];
  /** Worth a hint only. */
  loose?: true;
}

export function areDuplicates(a: Fact, b: Fact, overlap: Overlap): boolean {
  if (!repeats(a.statement, b.statement, overlap)) return false;
  // An index line sums up its note, and is needed to reach it whatever else says the same.
  if (a.target !== b.target || !isClaim(a) || !isClaim(b) || areNested(a, b) || areRowsOfOneTable(a, b)) return false;
  // The same reason may stand behind two facts. Where the facts are one, their reasons are merged with them.
  if (isRider(a.entry) || isRider(b.entry)) return false;
  if (areLeadIns(a, b, overlap) || areSignposts(a, b) || areRecords(a, b)) return false;
  if (standApart(a, b, overlap.shared) || areListed(a, b)) return false;
  return overlap.ofShorter === 1 || !(isAboutItsHeading(a, b) || isAboutItsHeading(b, a));
}

/** A lead-in claims little without what follows it. */
function areLeadIns({ entry: a }: Fact, { entry: b }: Fact, { shared, ofLonger }: Overlap): boolean {
  return (isLeadIn(a) && isLeadIn(b)) || ((isLeadIn(a) || isLeadIn(b)) && (shared < 5 || ofLonger < 0.8));
}

/** Many notes may point to one note, in the same words. */
function areSignposts(a: Fact, b: Fact): boolean {
  const opensWithLink = ({ entry }: Fact): boolean =>
    entry.spans[0]?.kind === 'wiki' || entry.text.startsWith('[[') || entry.spans[0]?.inLink === true;
  return a.note !== b.note && opensWithLink(a) && opensWithLink(b);
}

/** Items of one list that open differently are cases set side by side, however alike they go on. */
function areListed(a: Fact, b: Fact): boolean {
  const opensAlone = ({ statement }: Fact, other: Fact): boolean => {
    const first = statement.clauses[0]?.terms.find(({ token }) => !LINKING_WORDS.has(token.key));
    return first !== undefined && !mentions(other.statement, first.token);
  };
  const siblings = a.note === b.note && a.entry.kind === 'item' && b.entry.kind === 'item' && shareContext(a, b);
  const [first, second] = [labelOf(a), labelOf(b)];
  const haveOwnLabels = first !== undefined && second !== undefined && first !== second;
  return siblings && (haveOwnLabels || opensAlone(a, b) || opensAlone(b, a));
}

/** The tick or cross, or the command, that an item opens with. */
function labelOf({ entry: { text, spans } }: Fact): string | undefined {
  const command = spans[0]?.kind === 'code' && spans[0].text.includes(' ') ? spans[0].text : undefined;
  return /^[✅❌]/u.exec(text)?.[0] ?? command;
}

const CROSS_REFERENCE = /^(?:see |related:|files?:|sources?:|this file)/i;
const STAMP = /^(?:date|created|(?:last )?(?:updated|verified|reviewed|checked)):/i;

/** A name by itself says only that it belongs in the list where it stands. */
function isClaim(fact: Fact): boolean {
  const { text, spans } = fact.entry;
  const isBareName = spans[0]?.kind === 'code' && spans[0].text === text && !text.includes(' ');
  return !isBareName && !CROSS_REFERENCE.test(text) && !STAMP.test(text);
}

/** Two lines of a log may tell of two events in the same words. What is nested in them sets them apart. */
function areRecords(a: Fact, b: Fact): boolean {
  return [a, b].every(fact => isLogLine(fact) && fact.entry.blockEndLine > fact.entry.endLine);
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

export type Twins = [Fact, Fact];

/** No entry is a copy in two groups. */
export function groupDuplicates(close: readonly Twins[], loose: readonly Twins[]): DuplicateGroup[] {
  const groups = groupTwins(close);
  const taken = new Set(groups.flatMap(({ copies }) => copies));
  const left = loose.filter(pair => pair.every(({ entry }) => !taken.has(entry)));
  return [...groups, ...groupTwins(left).map(group => ({ ...group, loose: true as const }))];
}

/** Each entry joins the group of its best-placed twin, unless it differs from another member. */
function groupTwins(pairs: readonly Twins[]): DuplicateGroup[] {
  const twins = new Map<Fact, Fact[]>();
  for (const [a, b] of pairs) twins.set(a, [...(twins.get(a) ?? []), b]).set(b, [...(twins.get(b) ?? []), a]);
  const byWorthKeeping = orderByWorth(twins.keys());
  const groupOf = new Map<Fact, Fact[]>();
  const groups: Fact[][] = [];
  for (const fact of [...twins.keys()].sort(byWorthKeeping)) {
    const placed = (twins.get(fact) ?? []).filter(twin => groupOf.has(twin)).sort(byWorthKeeping);
    let group = placed.map(twin => groupOf.get(twin)).find(members => members && fitsIn(fact, members, placed));
    if (!group) groups.push((group = placed.slice(0, 1)));
    group.push(fact);
    groupOf.set(fact, group);
  }
  return groups.flatMap(([keeper, first, ...others]) =>
    keeper && first ? [{ keeper: keeper.entry, copies: [first.entry, ...others.map(({ entry }) => entry)] }] : [],
  );
}

const MEMBERS_COMPARED = 8;

function fitsIn(fact: Fact, members: readonly Fact[], twins: readonly Fact[]): boolean {
  // Likeness does not carry over: a twin of a twin may be about something else.
  return (
    members[0] !== undefined &&
    twins.includes(members[0]) &&
    members
      .slice(0, MEMBERS_COMPARED)
      .every(
        member => loadTogether(fact, member) && (twins.includes(member) || !differ(fact.statement, member.statement)),
      )
  );
}

/** What decides which copy stays, in order. Lower is better. */
function worthOf(fact: Fact): number[] {
  const { entry, note, statement, position } = fact;
  const mustStay = !note.writable || isPinned(note, entry);
  const carriesMore = entry.blockEndLine > entry.endLine || ridersOf(fact).length > 0;
  return [
    rankOf(fact),
    ...[mustStay, isStructural(fact), carriesMore, isMarked(fact)].map(holds => (holds ? 0 : 1)),
    -statement.terms.size,
    position,
  ];
}

function orderByWorth(facts: Iterable<Fact>): (a: Fact, b: Fact) => number {
  const worths = new Map([...facts].map(fact => [fact, worthOf(fact)]));
  return (a, b) => {
    const [first = [], second = []] = [worths.get(a), worths.get(b)];
    return first.map((value, at) => value - (second[at] ?? 0)).find(Boolean) ?? 0;
  };
}
