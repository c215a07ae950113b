/** Index lines that their note has moved on from. */
import { groupBy } from '../../base/collections';
import type { Dispute } from './disputes';
import type { Fact } from './facts';
import { opposition, type Opposition } from './opposition';
import { overlapOf, repeats } from './repetition';
import type { Statement, Term } from './statement';
import { RIVALS } from './vocabulary';
import { countsOn, withdrawalsIn } from './withdrawal';

/** A line sums up the start of its note. Further down, a note goes into other cases. */
const OPENING_ENTRIES = 4;
const STILL_OPEN =
  /\b(?:still open|pending|in progress|unresolved|unfixed|not (?:yet )?(?:fixed|done|merged|shipped))\b/i;
const CLOSED =
  /^(?:(?:status|update)\b[^:]{0,14}: ?)?(resolved|fixed|done|shipped|merged|completed?|superseded)\b(?= ?[(:.,—–-]| (?:in|on|by) |$)/i;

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
  const closed = open && !STILL_OPEN.test(entry.text) && CLOSED.exec(entry.text)?.[1];
  return closed ? { kind: 'status', words: [closed, open] } : undefined;
}

/** The line gives a value that the note no longer has anywhere, and the note gives another in its place. */
function changedValue({ statement }: Fact, line: Fact, body: readonly Fact[]): Change | undefined {
  for (const old of valuesIn(line.statement)) {
    const { kind, key, text } = old.term.token;
    if (
      body.some(
        fact => fact.statement.terms.get(key)?.denied === false || (kind === 'number' && fact.entry.text.includes(key)),
      )
    )
      continue;
    const successors = valuesIn(statement).filter(({ term: { token }, neighbours }) => {
      if (line.statement.terms.get(token.key)?.denied === false) return false;
      if (kind !== 'number')
        return RIVALS.get(key)?.has(token.key) === true && overlapOf(statement, line.statement).shared > 0;
      const [before, after] = neighbours;
      return (
        token.kind === 'number' &&
        (after && old.neighbours[1] ? after === old.neighbours[1] : before !== '' && before === old.neighbours[0])
      );
    });
    const [only, another] = successors;
    if (only && !another) return { kind: kind === 'number' ? 'number' : 'value', words: [only.term.token.text, text] };
  }
  return undefined;
}

/** The numbers and rival words that a statement affirms, each with the term before it and the word right after. */
function valuesIn({ clauses }: Statement): { term: Term; neighbours: [string, string] }[] {
  return clauses.flatMap(({ terms }) =>
    terms.flatMap((term, at) => {
      const isValue = term.token.kind === 'number' || RIVALS.has(term.token.key);
      if (!isValue || term.denied || term.aside) return [];
      const next = terms[at + 1];
      return { term, neighbours: [terms[at - 1]?.token.key ?? '', next?.at === term.at + 1 ? next.token.key : ''] };
    }),
  );
}

function reversal({ statement }: Fact, line: Fact, body: readonly Fact[]): Change | undefined {
  const withdrawn = withdrawalsIn(statement).filter(({ kind }) => kind !== 'missing');
  const found =
    withdrawn.map(withdrawal => countsOn(line.statement, withdrawal)).find(Boolean) ??
    withdrawalsIn(line.hook ?? line.statement)
      .map(withdrawal => (withdrawal.kind === 'missing' ? countsOn(statement, withdrawal) : undefined))
      .find(Boolean) ??
    opposition(statement, line.hook ?? line.statement);
  if (!found || found.kind === 'number') return undefined;
  return body.some(fact => repeats(fact.statement, line.hook ?? line.statement)) ? undefined : found;
}
