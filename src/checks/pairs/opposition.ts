/** Whether two statements make the same claim but for a negation or one value. */
import { differInDate } from './repetition';
import { termsBeyond, type Clause, type Statement, type Term } from './statement';
import { LINKING_WORDS, RIVALS, SETTINGS } from './vocabulary';

export interface Opposition {
  kind: 'negation' | 'number' | 'value' | 'removed' | 'missing' | 'renamed' | 'status';
  /** The words at odds, as the first and the second statement have them. */
  words: [string, string];
  /** How many terms both clauses have. With few, much depends on where they stand. */
  shared: number;
}

/** Past this many clauses an entry is a document, and only its opening is compared. */
const MOST_CLAUSES = 12;

export function opposition(a: Statement, b: Statement): Opposition | undefined {
  for (const [atA, clauseA] of a.clauses.slice(0, MOST_CLAUSES).entries()) {
    for (const [atB, clauseB] of b.clauses.slice(0, MOST_CLAUSES).entries()) {
      const found = clauseOpposition(clauseA, clauseB);
      if (!found || (found.kind === 'number' && differInDate(a, b))) continue;
      // A later clause may lean on what came before it for its subject.
      if (atA + atB > 0 && (found.shared < 2 || openDifferently(a, b))) continue;
      return found;
    }
  }
  return undefined;
}

function openDifferently(a: Statement, b: Statement): boolean {
  const opensWithOwnName = (one: Statement, other: Statement): boolean => {
    const first = one.clauses[0]?.terms[0]?.token;
    return first?.kind === 'name' && termsBeyond(one, other).includes(first);
  };
  return opensWithOwnName(a, b) || opensWithOwnName(b, a);
}

/** One clause's terms, sorted by what the other clause makes of them. */
interface Side {
  clause: Clause;
  own: Term[];
  /** Denied here and affirmed there. */
  denies: Term[];
}

function sideOf(clause: Clause, other: Clause): Side {
  const side: Side = { clause, own: [], denies: [] };
  for (const term of clause.terms) {
    const { key } = term.token;
    const twins = other.terms.filter(({ token }) => token.key === key);
    if (twins.length === 0) {
      if (term.aside ? isSetting(term) : !LINKING_WORDS.has(key)) side.own.push(term);
    } else if (term.denied && !term.aside && twins.every(twin => !twin.denied && !twin.aside)) {
      if (!clause.terms.some(({ token, denied }) => token.key === key && !denied)) side.denies.push(term);
    }
  }
  return side;
}

const LONGEST_CLAUSE = 24;

function clauseOpposition(a: Clause, b: Clause): Opposition | undefined {
  if (a.conditional !== b.conditional || Math.max(a.terms.length, b.terms.length) > LONGEST_CLAUSE) return undefined;
  const shared = a.terms.filter(
    ({ token, aside }) => !aside && b.terms.some(other => other.token.key === token.key),
  ).length;
  if (shared === 0 && a.terms.length + b.terms.length > 4) return undefined;
  const [first, second] = [sideOf(a, b), sideOf(b, a)];
  if (first.own.some(isSetting) || second.own.some(isSetting)) return undefined;

  const [denial] = [...first.denies, ...second.denies];
  if (denial) {
    const opposed = rulesOut(first, second) || rulesOut(second, first);
    return opposed ? { kind: 'negation', words: [denial.token.text, denial.token.text], shared } : undefined;
  }
  const [valueA, valueB] = [soleValue(first), soleValue(second)];
  if (!valueA || !valueB) return undefined;
  const words: Opposition['words'] = [valueA.token.text, valueB.token.text];
  if (valueA.token.kind === 'number' && valueB.token.kind === 'number') {
    const named = a.terms.some(({ token, aside }) => token.kind === 'name' && !aside);
    return shared >= (named ? 1 : 2) ? { kind: 'number', words, shared } : undefined;
  }
  const rivals = areRivals(valueA, valueB) || (shared > 0 && fillOneSlot(a, valueA, b, valueB, shared));
  return rivals ? { kind: 'value', words, shared } : undefined;
}

const isSetting = ({ token }: Term): boolean => SETTINGS.some(settings => settings.has(token.key));
const areRivals = (a: Term, b: Term): boolean => RIVALS.some(row => row.has(a.token.key) && row.has(b.token.key));

/** The one thing that a clause affirms and the other lacks. What it also turns down ("X, never Z") is no matter. */
function soleValue({ own }: Side): Term | undefined {
  const affirmed = own.filter(({ denied }) => !denied);
  return affirmed.length === 1 && own.length <= 3 ? affirmed[0] : undefined;
}

function rulesOut(denier: Side, other: Side): boolean {
  const [denial] = denier.denies;
  if (!denial) return false;
  const preferred = preferredTo(denial, denier.clause);
  const own = denier.own.filter(term => term !== preferred);
  if (other.denies.length > 0) return own.length === 0 || other.own.length === 0;
  if (own.length > 0 || !keepsOrder(denier.clause, other.clause, preferred)) return false;
  // "Never use npm" holds for every case, so it also meets "use npm to install".
  const sweeping = denier.clause.terms.every(term => term.denied || term === preferred);
  const ordered = denier.clause.tokens.some(({ key }) => ORDERS.has(key));
  return other.own.length <= (sweeping && ordered ? 2 : 0);
}

/** "The import has no test" and "test the import" have the same words, in another order. */
function keepsOrder(a: Clause, b: Clause, preferred: Term | undefined): boolean {
  const orderOf = ({ terms }: Clause, other: Clause): string =>
    terms
      .filter(({ token, aside }) => !aside && other.terms.some(twin => !twin.aside && twin.token.key === token.key))
      .map(({ token }) => token.key)
      .join();
  return preferred !== undefined || orderOf(a, b) === orderOf(b, a);
}

const ORDERS = new Set(['never', 'use', 'do', 'not', 'avoid', 'prefer']);

/** The `pnpm` of "pnpm, not npm" and of "pnpm instead of npm". */
function preferredTo(denial: Term, { terms, tokens }: Clause): Term | undefined {
  const before = terms[terms.indexOf(denial) - 1];
  if (!before || before.denied) return undefined;
  const between = tokens.slice(before.at + 1, denial.at).map(({ key }) => key);
  return between.some(key => [',', 'instead', 'rather', 'over'].includes(key)) ? before : undefined;
}

/** "Use X for caching" and "use Y for caching"; "the region is X" and "the region is Y". */
function fillOneSlot(a: Clause, valueA: Term, b: Clause, valueB: Term, shared: number): boolean {
  const slot = slotOf(a, valueA);
  return slot !== undefined && slot === slotOf(b, valueB) && shared >= (slot === 'use' ? 1 : 2);
}

function slotOf({ tokens, terms }: Clause, value: Term): 'use' | 'is' | undefined {
  const { token, at } = value;
  const proper = token.kind === 'name' || /^\p{Lu}/u.test(token.text);
  const lead = tokens
    .slice(Math.max(0, at - 2), at)
    .map(({ text }) => text.toLowerCase())
    .join(' ');
  if (/\buses?$/.test(lead) && tokens[at + 1]?.key === 'for') return 'use';
  const last = terms.findLast(({ aside }) => !aside) === value;
  return proper && last && /\b(?:is|lives? in|set to|defaults? to|stored in|hosted on|deployed (?:to|on))$/.test(lead)
    ? 'is'
    : undefined;
}
