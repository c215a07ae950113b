/** Whether two statements say the same. */
import { coreOf, mentions, termsBeyond, type Clause, type Statement, type Term } from './statement';
import type { Token } from './tokens';
import { ALTERNATIVES, LINKING_WORDS, SETTINGS } from './vocabulary';

export interface Overlap {
  /** How many terms both have. A word that the other has only inside a name counts half. */
  shared: number;
  /** The share of the shorter statement's terms that the longer has too, and the reverse. */
  ofShorter: number;
  ofLonger: number;
}

export function overlapOf(a: Statement, b: Statement): Overlap {
  const [shorter, longer] = a.terms.size <= b.terms.size ? [a, b] : [b, a];
  let shared = 0;
  let insideNames = 0;
  for (const { token } of shorter.terms.values()) {
    if (longer.terms.has(token.key)) shared++;
    else if (mentions(longer, token)) insideNames++;
  }
  const covered = shared + insideNames;
  return {
    shared: shared + Math.floor(insideNames / 2),
    ofShorter: covered / (shorter.terms.size || 1),
    ofLonger: covered / (longer.terms.size || 1),
  };
}

/** The fewer terms two statements share, the more of each these must be. */
const ENOUGH: readonly Overlap[] = [
  { shared: 2, ofShorter: 1, ofLonger: 0.66 },
  { shared: 3, ofShorter: 1, ofLonger: 0.5 },
  { shared: 4, ofShorter: 0.8, ofLonger: 0.5 },
  { shared: 5, ofShorter: 0.7, ofLonger: 0.6 },
  { shared: 5, ofShorter: 0.8, ofLonger: 0.45 },
  { shared: 7, ofShorter: 0.7, ofLonger: 0.5 },
  { shared: 6, ofShorter: 0.85, ofLonger: 0.3 },
  { shared: 7, ofShorter: 1, ofLonger: 0.2 },
];

export function repeats(a: Statement, b: Statement, overlap = overlapOf(a, b)): boolean {
  if (overlap.shared < 2) return false;
  const reaches = ({ shared, ofShorter, ofLonger }: Overlap): boolean =>
    overlap.shared >= shared && overlap.ofShorter >= ofShorter && overlap.ofLonger >= ofLonger;
  const isAlike = reaches(CONTAINED) || (ENOUGH.some(reaches) && haveOneSubject(a, b, overlap));
  return (isAlike && !differ(a, b)) || (overlap.shared >= SHORTEST_CORE && haveOneCore(a, b));
}

function haveOneSubject(a: Statement, b: Statement, { ofShorter }: Overlap): boolean {
  if (!opensWithShared(a, b) || !opensWithShared(b, a)) return false;
  return ofShorter >= NEARLY_ALL || !(differInSubject(a, b) || endsInOwnDenial(a, b) || endsInOwnDenial(b, a));
}

/** In "the menu has a label, which is not translated" the point is the part that the other lacks. */
function endsInOwnDenial({ clauses }: Statement, other: Statement): boolean {
  const last = clauses.at(-1)?.terms.at(-1);
  return last !== undefined && last.denied && !last.aside && !mentions(other, last.token);
}

/** A whole statement of some length inside another repeats it, whatever the other opens with. */
const CONTAINED: Overlap = { shared: 5, ofShorter: 1, ofLonger: 0.3 };
const SHORTEST_CORE = 3;
const NEARLY_ALL = 0.85;

/** Whether either opens with a name that the other lacks. */
export function differInSubject(a: Statement, b: Statement): boolean {
  const opensWithOwnName = (one: Statement, other: Statement): boolean => {
    const first = one.clauses[0]?.terms[0]?.token;
    // `shop_cart.ts` and "Cart" may be one subject.
    return (
      first?.kind === 'name' && !mentions(other, first) && first.parts?.at(-1) !== other.clauses[0]?.terms[0]?.token.key
    );
  };
  return opensWithOwnName(a, b) || opensWithOwnName(b, a);
}

/** One claim, to which each adds reasons or details of its own. */
function haveOneCore(a: Statement, b: Statement): boolean {
  if (!coreIsIn(a, b) || !coreIsIn(b, a)) return false;
  const [coreA, coreB] = [coreOf(a), coreOf(b)];
  const { shared, ofShorter } = overlapOf(coreA, coreB);
  if (shared < SHORTEST_CORE || !coreIsIn(coreA, coreB) || !coreIsIn(coreB, coreA) || ofShorter < 0.75) return false;
  return !differ(coreA, coreB) && !differInValue(a, b);
}

function coreIsIn({ clauses: [first] }: Statement, other: Statement): boolean {
  return (
    first?.terms.every(({ token, aside }) => aside || mentions(other, token) || LINKING_WORDS.has(token.key)) ?? false
  );
}

/** Whether they differ in a negation or a number, or each has one of two words that exclude each other. */
export function differInValue(a: Statement, b: Statement): boolean {
  if (differInNegation(a, b) || differInNumber(a, b)) return true;
  const affirmedAlone = (one: Statement, other: Statement, row: ReadonlySet<string>): boolean =>
    [...row].some(key => one.terms.get(key)?.denied === false && other.terms.get(key)?.denied !== false);
  const rows = [...a.terms.keys()].flatMap(key => ALTERNATIVES.get(key) ?? []);
  return rows.some(row => affirmedAlone(a, b, row) && affirmedAlone(b, a, row));
}

/** One may leave numbers out, but those that it gives must be the other's, in the same order. */
function differInNumber(a: Statement, b: Statement): boolean {
  const [ofA, ofB] = [numbersOf(a), numbersOf(b)];
  const [fewer, more] = ofA.length <= ofB.length ? [ofA, ofB] : [ofB, ofA];
  return more.reduce((matched, number) => matched + Number(number === fewer[matched]), 0) < fewer.length;
}

function numbersOf({ clauses }: Statement): string[] {
  const numbers: string[] = [];
  for (const { terms } of clauses) for (const { token } of terms) if (token.kind === 'number') numbers.push(token.key);
  return numbers;
}

/** An entry names its subject first. Shared words further on may be said of something else. */
function opensWithShared(statement: Statement, other: Statement): boolean {
  const opening = statement.clauses.flatMap(({ terms }) => terms).slice(0, 3);
  return opening.some(({ token }) => mentions(other, token));
}

/** Whether they differ in a negation, a number, a name or their scope. Such statements are never merged. */
export function differ(a: Statement, b: Statement): boolean {
  const hasOwnName = (one: Statement, other: Statement): boolean =>
    termsBeyond(one, other).some(({ kind }) => kind === 'name');
  return (
    (hasOwnName(a, b) && hasOwnName(b, a)) ||
    (quotesOwnWords(a, b) && quotesOwnWords(b, a)) ||
    differInValue(a, b) ||
    differInDate(a, b) ||
    differInFolder(a, b) ||
    differInOrder(a, b) ||
    swapOneWord(a, b) ||
    narrows(a, b) ||
    narrows(b, a)
  );
}

/** Words in quotation marks are meant to the letter, like a name. */
function quotesOwnWords({ text }: Statement, other: Statement): boolean {
  const known = other.text.toLowerCase();
  return [...text.toLowerCase().matchAll(/["“]([^"“”]{1,40})["”]/g)].some(([, words = '']) => !known.includes(words));
}

function differInNegation(a: Statement, b: Statement): boolean {
  const isEverDenied = ({ clauses }: Statement, key: string): boolean =>
    clauses.some(({ terms }) => terms.some(term => term.denied && term.token.key === key));
  const denies = (one: Statement, other: Statement): boolean =>
    [...one.terms].some(([key, { denied }]) => denied && other.terms.has(key) && !isEverDenied(other, key));
  return denies(a, b) || denies(b, a);
}

export function differInDate(a: Pick<Statement, 'dates'>, b: Pick<Statement, 'dates'>): boolean {
  return a.dates.length > 0 && b.dates.length > 0 && !a.dates.some(date => b.dates.includes(date));
}

/** Two paths that end alike are one file only if one is the other's tail. */
export function samePath(a: Token, b: Token): boolean {
  const [first, second] = [`/${a.text.toLowerCase()}`, `/${b.text.toLowerCase()}`];
  return first.endsWith(second) || second.endsWith(first);
}

function differInFolder(a: Statement, b: Statement): boolean {
  return [...a.terms].some(([key, { token }]) => {
    const other = b.terms.get(key)?.token;
    return token.kind === 'name' && other?.kind === 'name' && !samePath(token, other);
  });
}

const DIRECTIONS = new Set(['before', 'befor', 'after', 'to', 'into', 'from', 'then', 'than', 'on', '→', '->', '>']);

/** "Lint before build" and "build before lint". */
function differInOrder(a: Statement, b: Statement): boolean {
  const stepsOfB = new Set(b.clauses.flatMap(steps).map(step => step.join()));
  return a.clauses.flatMap(steps).some(step => !stepsOfB.has(step.join()) && stepsOfB.has(step.toReversed().join()));
}

function steps({ terms, tokens }: Clause): string[][] {
  const kept = new Set(terms.map(({ at }) => at));
  const keys = tokens.filter(({ key }, at) => kept.has(at) || DIRECTIONS.has(key)).map(({ key }) => key);
  return keys.flatMap((key, at) => (DIRECTIONS.has(key) ? [[keys[at - 1] ?? '', key, keys[at + 1] ?? '']] : []));
}

/** One frame around two different words is one thing said of two subjects, or two things said of one. */
function swapOneWord(a: Statement, b: Statement): boolean {
  const [gapsA, gapsB] = [gaps(a, b), gaps(b, a)];
  const swapped = gapsA.filter(gap => gapsB.some(({ before, after }) => before === gap.before && after === gap.after));
  return swapped.some(({ inSubject }) => inSubject || (gapsA.length === 1 && gapsB.length === 1));
}

/** A run of terms that the other statement lacks, known by the shared terms around it. */
interface Gap {
  before: string;
  after: string;
  inSubject: boolean;
}

function gaps(statement: Statement, other: Statement): Gap[] {
  const found: Gap[] = [];
  let before = '';
  let sharedSoFar = 0;
  let open = false;
  for (const { token, aside } of statement.clauses.flatMap(({ terms }) => terms)) {
    if (mentions(other, token)) {
      if (open) found.push({ before, after: token.key, inSubject: sharedSoFar < 2 });
      [before, open] = [token.key, false];
      sharedSoFar++;
    } else open ||= !aside && !LINKING_WORDS.has(token.key);
  }
  return open ? [...found, { before, after: '', inSubject: false }] : found;
}

/** Whether `narrow` says it only of some case: "on Windows", "if the cache is cold", "integration tests". */
function narrows(narrow: Statement, wide: Statement): boolean {
  return narrow.clauses.some(clause => {
    const shared = clause.terms.filter(({ token }) => mentions(wide, token));
    if (shared.length * 2 < Math.min(wide.terms.size, 8)) return false;
    const added = clause.terms.filter(({ token }) => !mentions(wide, token));
    if (added.length === 0) return false;
    const newCondition = clause.conditional && !wide.clauses.some(({ conditional }) => conditional);
    const contained = shared.length >= wide.terms.size;
    return (
      newCondition ||
      (contained && isQualified(clause, shared, added)) ||
      added.some(({ token, aside }) => !aside && SETTINGS.has(token.key))
    );
  });
}

/** The added words go before the subject ("payment tests"), or say where or for what ("in the admin area"). */
function isQualified({ tokens, terms }: Clause, [subject]: readonly Term[], added: readonly Term[]): boolean {
  return added.some(({ token, at, aside, denied }) => {
    if (aside || denied || token.kind !== 'word' || LINKING_WORDS.has(token.key)) return false;
    const lead = tokens.slice(Math.max(0, at - 2), at).findLast(({ key }) => key !== 'the')?.key;
    return (at + 1 === subject?.at && terms[0]?.at === at) || lead === 'in' || lead === 'on' || lead === 'for';
  });
}
