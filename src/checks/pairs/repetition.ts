/** Whether two statements say the same. */
import { mentions, termsBeyond, type Clause, type Statement } from './statement';
import type { Token } from './tokens';
import { LINKING_WORDS, RIVALS, SETTINGS } from './vocabulary';

export interface Overlap {
  shared: number;
  /** The share of the shorter statement's terms that the longer has too, and the reverse. */
  ofShorter: number;
  ofLonger: number;
}

export function overlapOf(a: Statement, b: Statement): Overlap {
  const [shorter, longer] = a.terms.size <= b.terms.size ? [a, b] : [b, a];
  let shared = 0;
  for (const { token } of shorter.terms.values()) if (mentions(longer, token)) shared++;
  return { shared, ofShorter: shared / (shorter.terms.size || 1), ofLonger: shared / (longer.terms.size || 1) };
}

/** The fewer terms two statements share, the more of each these must be. */
const ENOUGH: readonly Overlap[] = [
  { shared: 2, ofShorter: 1, ofLonger: 1 },
  { shared: 3, ofShorter: 1, ofLonger: 0.5 },
  { shared: 4, ofShorter: 0.8, ofLonger: 0.4 },
  { shared: 5, ofShorter: 0.7, ofLonger: 0.45 },
  { shared: 5, ofShorter: 0.8, ofLonger: 0.25 },
  { shared: 8, ofShorter: 0.65, ofLonger: 0.4 },
];

export function repeats(a: Statement, b: Statement, overlap = overlapOf(a, b)): boolean {
  const enough = ENOUGH.some(
    least =>
      overlap.shared >= least.shared && overlap.ofShorter >= least.ofShorter && overlap.ofLonger >= least.ofLonger,
  );
  return enough && !differ(a, b);
}

/** Whether they differ in a negation, a number, a name or their scope. Such statements are never merged. */
export function differ(a: Statement, b: Statement): boolean {
  const [onlyA, onlyB] = [termsBeyond(a, b), termsBeyond(b, a)];
  const bothHave = (test: (token: Token) => boolean): boolean => onlyA.some(test) && onlyB.some(test);
  return (
    differInNegation(a, b) ||
    bothHave(({ kind }) => kind === 'number') ||
    bothHave(({ kind }) => kind === 'name') ||
    RIVALS.some(rivals => bothHave(({ key }) => rivals.has(key))) ||
    differInDate(a, b) ||
    differInFolder(a, b) ||
    differInOrder(a, b) ||
    swapOneWord(a, b) ||
    narrows(a, b) ||
    narrows(b, a)
  );
}

function differInNegation(a: Statement, b: Statement): boolean {
  for (const [key, { denied }] of a.terms) if (b.terms.get(key)?.denied === !denied) return true;
  return false;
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

/** "Lint before build" and "build before lint"; "3 workers, 5 retries" and "5 workers, 3 retries". */
function differInOrder(a: Statement, b: Statement): boolean {
  const numbersOf = ({ terms }: Statement, other: Statement): string[] =>
    [...terms].filter(([key, { token }]) => token.kind === 'number' && other.terms.has(key)).map(([key]) => key);
  if (numbersOf(a, b).join() !== numbersOf(b, a).join()) return true;
  const stepsOfB = new Set(b.clauses.flatMap(steps).map(step => step.join()));
  return a.clauses.flatMap(steps).some(step => !stepsOfB.has(step.join()) && stepsOfB.has(step.toReversed().join()));
}

function steps({ terms, tokens }: Clause): string[][] {
  const kept = new Set(terms.map(({ at }) => at));
  const keys = tokens.filter(({ key }, at) => kept.has(at) || DIRECTIONS.has(key)).map(({ key }) => key);
  return keys.flatMap((key, at) => (DIRECTIONS.has(key) ? [[keys[at - 1] ?? '', key, keys[at + 1] ?? '']] : []));
}

/** One frame around two different words at its start is one thing said of two subjects. */
function swapOneWord(a: Statement, b: Statement): boolean {
  const [frameA, frameB] = [gaps(a, b), gaps(b, a)];
  return [...frameA].some(gap => frameB.has(gap));
}

/** The shared terms on either side of each run of terms that `other` lacks. */
function gaps(statement: Statement, other: Statement): Set<string> {
  const found = new Set<string>();
  for (const { terms } of statement.clauses) {
    let before = '';
    let open = false;
    for (const { token, aside } of terms) {
      if (aside) continue;
      if (mentions(other, token)) {
        if (open) found.add(`${before} ${token.key}`);
        [before, open] = [token.key, false];
      } else open ||= !LINKING_WORDS.has(token.key);
    }
    if (open && before) found.add(`${before} `);
  }
  return found;
}

const isSetting = ({ key }: Token): boolean => SETTINGS.some(settings => settings.has(key));

/** Whether `narrow` says it only of some case: "on Windows", "if the cache is cold", "integration tests". */
function narrows(narrow: Statement, wide: Statement): boolean {
  return narrow.clauses.some(clause => {
    const shared = clause.terms.filter(({ token }) => mentions(wide, token));
    if (shared.length * 2 < Math.min(wide.terms.size, 8)) return false;
    const added = clause.terms.filter(({ token }) => !mentions(wide, token));
    if (added.length === 0) return false;
    const newCondition = clause.conditional && !wide.clauses.some(({ conditional }) => conditional);
    return newCondition || added.some(({ token, aside }) => !aside && isSetting(token));
  });
}
