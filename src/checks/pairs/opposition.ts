/** Whether two statements make the same claim but for a negation or one value. */
import { differInDate, differInSubject } from './repetition';
import { type Clause, type Statement, type Term } from './statement';
import { LINKING_WORDS, RIVALS, SETTINGS, UNITS } from './vocabulary';

export interface Opposition {
  kind: 'negation' | 'number' | 'value' | 'removed' | 'missing' | 'renamed' | 'status';
  /** The words at odds, as the first and the second statement have them. */
  words: [string, string];
  /** How many terms both clauses have. With few, much depends on where they stand. */
  shared: number;
}

/** Further into an entry, a clause depends too much on those before it to be compared alone. */
const MOST_CLAUSES = 4;
const LONGEST_CLAUSE = 24;

export function opposition(a: Statement, b: Statement): Opposition | undefined {
  const candidatesA = comparableClauses(a, b);
  const candidatesB = candidatesA.length > 0 ? comparableClauses(b, a) : [];
  for (const clauseA of candidatesA) {
    for (const clauseB of candidatesB) {
      const found = clauseOpposition(clauseA, clauseB);
      if (!found || (found.kind === 'number' && differInDate(a, b))) continue;
      // A later clause may lean on what came before it for its subject.
      const bothOpen = clauseA === a.clauses[0] && clauseB === b.clauses[0];
      if (bothOpen || (found.shared >= 2 && !differInSubject(a, b))) return found;
    }
  }
  return undefined;
}

/** The opening clauses of which `other` has all but a few terms. */
function comparableClauses({ clauses }: Statement, other: Statement): Clause[] {
  return clauses.filter(({ terms }, at) => {
    if (at >= MOST_CLAUSES || terms.length > LONGEST_CLAUSE) return false;
    let [shared, own] = [0, 0];
    for (const { token, aside, denied } of terms) {
      if (other.terms.has(token.key)) shared++;
      else if (!aside && !denied && !LINKING_WORDS.has(token.key)) own++;
    }
    return own <= 2 && shared >= (at === 0 ? own - 1 : 2);
  });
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
    const twins = other.terms.filter(
      ({ token, aside, denied }) => token.key === key && (term.denied || !(aside && denied)),
    );
    if (twins.length === 0) {
      if (term.aside ? isSetting(term) : !LINKING_WORDS.has(key)) side.own.push(term);
    } else if (term.denied && !term.aside && twins.every(twin => !twin.denied && !twin.aside)) {
      if (!clause.terms.some(({ token, denied }) => token.key === key && !denied)) side.denies.push(term);
    }
  }
  return side;
}

function clauseOpposition(a: Clause, b: Clause): Opposition | undefined {
  if (a.conditional !== b.conditional) return undefined;
  // A unit that is written on to its number has no text, and names no subject.
  const shared = a.terms.filter(
    ({ token, aside }) => !aside && token.text !== '' && b.terms.some(other => other.token.key === token.key),
  ).length;
  const [first, second] = [sideOf(a, b), sideOf(b, a)];
  if (first.own.some(isSetting) || second.own.some(isSetting)) return undefined;

  const [denial] = [...first.denies, ...second.denies];
  if (denial) {
    const opposed = rulesOut(first, second) || rulesOut(second, first);
    return opposed ? { kind: 'negation', words: [denial.token.text, denial.token.text], shared } : undefined;
  }
  return differentNumbers(first, second, shared) ?? differentValues(first, second, shared);
}

/** What a clause affirms and the other lacks. What it also turns down ("X, never Z") is no matter. */
const affirmedBy = ({ own }: Side): Term[] => own.filter(({ denied }) => !denied);

function differentNumbers(first: Side, second: Side, shared: number): Opposition | undefined {
  const [a, b] = [amountIn(first), amountIn(second)];
  if (!a || !b || a.size === b.size) return undefined;
  // "Keep it under 80 lines" does not say what; "port 3000" does.
  const subjects = first.clause.terms.filter(
    ({ token, aside }) => !aside && token.kind !== 'number' && !LINKING_WORDS.has(token.key),
  );
  const hasSubject = subjects.length > 1 || subjects.some(({ at }) => at < a.term.at);
  return shared > 0 && hasSubject
    ? { kind: 'number', words: [a.term.token.text, b.term.token.text], shared }
    : undefined;
}

/** The number that is all that a side has of its own, in a size that makes 2 minutes equal 120 seconds. */
function amountIn(side: Side): { term: Term; size: string } | undefined {
  const [term, unit, more] = affirmedBy(side);
  if (term?.token.kind !== 'number' || more) return undefined;
  if (!unit) return { term, size: term.token.key };
  const factor = unit.at === term.at + 1 ? UNITS.get(unit.token.key) : undefined;
  return factor === undefined ? undefined : { term, size: String(Number(term.token.key) * factor) };
}

function differentValues(first: Side, second: Side, shared: number): Opposition | undefined {
  const [ownA, ownB] = [affirmedBy(first), affirmedBy(second)];
  const [valueA, valueB] = [ownA[0], ownB[0]];
  if (!valueA || !valueB) return undefined;
  // One side may add a purpose, as in "use double quotes for strings". A place ("in makefiles") makes an exception.
  const addsPurpose = ({ clause }: Side, [, extra]: Term[]): boolean =>
    clause.tokens[(extra?.at ?? 0) - 1]?.key === 'for';
  const extras = ownA.length + ownB.length - 2;
  const opposed =
    extras === 0
      ? areRivals(valueA, valueB) || (shared > 0 && fillOneSlot(first.clause, valueA, second.clause, valueB, shared))
      : extras === 1 &&
        shared > 0 &&
        areRivals(valueA, valueB) &&
        (addsPurpose(first, ownA) || addsPurpose(second, ownB));
  return opposed ? { kind: 'value', words: [valueA.token.text, valueB.token.text], shared } : undefined;
}

const isSetting = ({ token }: Term): boolean => SETTINGS.has(token.key);
const areRivals = (a: Term, b: Term): boolean => RIVALS.get(a.token.key)?.has(b.token.key) === true;

function rulesOut(denier: Side, other: Side): boolean {
  const [denial] = denier.denies;
  if (!denial) return false;
  const preferred = preferredTo(denial, denier.clause);
  const own = denier.own.filter(term => term !== preferred);
  if (other.denies.length > 0) return own.length === 0 || other.own.length === 0;
  if (own.length > 0 || !keepsOrder(denier.clause, other.clause, preferred)) return false;
  // "No tags" is met by "always add tags", but not by a mere mention of tags.
  if (denier.clause.tokens[0]?.key === 'no' && !other.clause.tokens.some(({ key }) => DEMANDS.has(key))) return false;
  // "Never use npm" holds for every case, so it also meets "use npm to install".
  const sweeping = denier.clause.terms.every(
    term => term.denied || term.aside || term === preferred || LINKING_WORDS.has(term.token.key),
  );
  // "Not for uploads" and "never needed offline" finish the clause before them, and "not closing files" names a mistake.
  const [first, second] = denier.clause.tokens;
  const isFragment =
    first?.text.toLowerCase() === 'not' || (first?.key === 'never' && /[^e]ed$/.test(second?.text ?? ''));
  const ordered = !isFragment && denier.clause.tokens.some(({ key }) => ORDERS.has(key));
  const namesCase = denier.clause.terms.some(
    ({ token, at }) =>
      denier.clause.tokens[at - 1]?.key === 'for' && !other.clause.terms.some(twin => twin.token.key === token.key),
  );
  return other.own.length <= (sweeping && ordered && !namesCase ? 2 : 0);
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

const DEMANDS = new Set(['use', 'uses', 'always', 'must', 'should', 'prefer', 'has', 'have', 'is', 'are']);
const ORDERS = new Set(['never', 'use', 'do', 'not', 'avoid', 'prefer', 'from']);

/** The `pnpm` of "pnpm, not npm", of "pnpm instead of npm" and of "switched from npm to pnpm". */
function preferredTo(denial: Term, { terms, tokens }: Clause): Term | undefined {
  const position = terms.indexOf(denial);
  if (tokens[denial.at - 1]?.key === 'from' && tokens[denial.at + 1]?.key === 'to') return terms[position + 1];
  const before = terms[position - 1];
  if (!before || before.denied) return undefined;
  const between = tokens.slice(before.at + 1, denial.at).map(({ key }) => key);
  return between.some(key => [',', 'instead', 'rather', 'over'].includes(key)) ? before : undefined;
}

/** "Use X for caching" and "use Y for caching"; "the region is X" and "the region is Y". */
function fillOneSlot(a: Clause, valueA: Term, b: Clause, valueB: Term, shared: number): boolean {
  const slot = slotOf(a, valueA);
  return slot !== undefined && slot === slotOf(b, valueB) && shared >= (slot === 'is' ? 2 : 1);
}

function slotOf({ tokens, terms }: Clause, value: Term): 'use' | 'is' | 'host' | undefined {
  const { token, at } = value;
  const before = tokens.slice(Math.max(0, at - 2), at);
  const lead = before.map(({ text }) => text.toLowerCase()).join(' ');
  if (/\buses?$/.test(lead) && tokens[at + 1]?.key === 'for') return 'use';
  const isProper = token.kind === 'name' || /^\p{Lu}/u.test(token.text);
  if (!isProper || terms.findLast(({ aside }) => !aside) !== value) return undefined;
  if (/^(?:hosted|deploys?|deployed) (?:to|on)$/.test(lead)) return 'host';
  return /\b(?:is|lives? in|set to|defaults? to|stored in)$/.test(lead) ? 'is' : undefined;
}
