/** Index lines that their note has moved on from. */
import { groupBy } from '../../base/collections';
import type { Dispute } from './disputes';
import type { Fact } from './facts';
import { opposition, type Opposition } from './opposition';
import { overlapOf, repeats } from './repetition';
import type { Statement } from './statement';
import type { Token } from './tokens';
import { RIVALS, TOOLS } from './vocabulary';
import { countsOn, withdrawalsIn } from './withdrawal';

/** A line sums up the start of its note. Further down, a note goes into other cases. */
const OPENING_ENTRIES = 4;
const STILL_OPEN =
  /\b(?:still open|pending|in progress|unresolved|unfixed|not (?:yet )?(?:fixed|done|merged|shipped))\b/i;
const CLOSED =
  /^(?:(?:status|update)\b[^:]{0,14}: ?)?(resolved|fixed|done|shipped|merged|completed?|superseded)\b(?= ?[(:.,—–-]| (?:in|on|by) |$)/i;

/** A line that tells of something done knows of the fix, and calls something else open. */
const PARTLY_CLOSED = /\b(?:resolved|fixed|done|closed|approved|shipped|merged)\b/i;

export function outgrownLines(facts: readonly Fact[]): Dispute[] {
  const byNote = groupBy(facts, ({ note }) => note);
  return facts.flatMap((line): Dispute[] => {
    const body = (line.target && line.target !== line.note && byNote.get(line.target)) || [];
    for (const fact of body.slice(0, OPENING_ENTRIES)) {
      if (fact.inverted || fact.planned) continue;
      const found = hasClosed(fact, line) ?? changedValue(fact, line, body) ?? reversal(fact, line, body);
      if (found) return [{ kind: found.kind, words: found.words, a: fact.entry, b: line.entry, outgrown: true }];
    }
    return [];
  });
}

type Change = Pick<Opposition, 'kind' | 'words'>;

function hasClosed({ entry }: Fact, line: Fact): Change | undefined {
  const [open] = STILL_OPEN.exec(line.entry.text) ?? [];
  const closed =
    open &&
    !PARTLY_CLOSED.test(line.entry.text.replace(open, '')) &&
    !STILL_OPEN.test(entry.text) &&
    CLOSED.exec(entry.text)?.[1];
  return closed ? { kind: 'status', words: [closed, open] } : undefined;
}

/** A number or rival word that a statement affirms, with the term before it and the word right after. */
interface Value {
  token: Token;
  before?: string;
  after?: string;
}

/** The line gives a value that the note no longer has anywhere, and the note gives another in its place. */
function changedValue({ statement }: Fact, line: Fact, body: readonly Fact[]): Change | undefined {
  const fresh = valuesIn(statement).filter(({ token }) => !affirms(line, token));
  if (fresh.length === 0 || overlapOf(statement, line.statement).shared === 0) return undefined;
  for (const old of valuesIn(line.statement)) {
    const [next, another] = fresh.filter(value => takesPlaceOf(value, old));
    if (!next || another || body.some(fact => affirms(fact, old.token))) continue;
    return { kind: old.token.kind === 'number' ? 'number' : 'value', words: [next.token.text, old.token.text] };
  }
  return undefined;
}

/** A number also counts inside a name, as in `localhost:3000`. */
function affirms({ statement: { terms, text } }: Fact, { kind, key }: Token): boolean {
  const term = terms.get(key);
  return term ? !term.denied : kind === 'number' && text.split(/\D+/).includes(key);
}

function takesPlaceOf(next: Value, old: Value): boolean {
  if (TOOLS.get(old.token.key)?.has(next.token.key)) return true;
  const isRival =
    old.token.kind === 'number' ? next.token.kind === 'number' : RIVALS.get(old.token.key)?.has(next.token.key);
  if (!isRival) return false;
  return next.after && old.after ? next.after === old.after : next.before !== undefined && next.before === old.before;
}

function valuesIn({ clauses }: Statement): Value[] {
  return clauses.flatMap(({ terms }) =>
    terms.flatMap(({ token, denied, aside, at }, position) => {
      if (denied || aside || (token.kind !== 'number' && !RIVALS.has(token.key))) return [];
      const next = terms[position + 1];
      return { token, before: terms[position - 1]?.token.key, after: next?.at === at + 1 ? next.token.key : undefined };
    }),
  );
}

/** The note denies or takes back what the line says, and nowhere still says it. */
function reversal({ statement }: Fact, line: Fact, body: readonly Fact[]): Change | undefined {
  const hook = line.hook ?? line.statement;
  const takenBack = withdrawalsIn(statement).filter(({ kind }) => kind !== 'missing');
  const gaps = withdrawalsIn(hook).filter(({ kind }) => kind === 'missing');
  const found = [
    ...takenBack.map(withdrawal => countsOn(line.statement, withdrawal)),
    ...gaps.map(gap => countsOn(statement, gap)),
    opposition(statement, hook),
  ].find(Boolean);
  return found && found.kind !== 'number' && !body.some(fact => repeats(fact.statement, hook)) ? found : undefined;
}
