import { groupBy } from '../../base/collections';
import { words } from '../../base/words';
import { matcherFor } from '../../checks/pairs/matcher';
import type { Snapshot } from '../../checks/snapshot';
import type { Entry } from '../../memory/types';
import { allFacts } from './entries';
import { statementsIn, type Statement } from './statements';
import type { Turn } from './turns';

export interface Saying extends Statement {
  turn: Turn;
}

/** One thing that a person said in the turns in scope, however often, and how it stands to memory. */
export interface Remark extends Saying {
  /** Every time that it was said, oldest first. The remark's own fields are those of the last. */
  sayings: Saying[];
  repeats: Entry[];
  opposes: Entry[];
}

export function sayingsIn(turns: readonly Turn[]): Saying[] {
  return turns.flatMap(turn => joinHalves(statementsIn(turn.sentences)).map(statement => ({ ...statement, turn })));
}

export function remarksOf(snapshot: Snapshot, sayings: readonly Saying[]): Remark[] {
  const fresh = sayings.filter(({ turn }) => turn.fresh);
  if (fresh.length === 0) return [];
  const match = matcherFor(allFacts(snapshot));
  return [...groupBy(fresh, ({ claim }) => words(claim).join(' ')).values()].map(group => {
    const last = group.at(-1) ?? group[0];
    const { repeats, opposes } = match(last.claim);
    const { kind } = group.find(saying => saying.kind !== 'order') ?? last;
    const reason = group.findLast(saying => saying.reason !== undefined)?.reason;
    return { ...last, kind, reason, sayings: group, repeats, opposes };
  });
}

export function isCorrection({ corrects, turn }: Saying): boolean {
  return corrects || turn.afterStop;
}

/** "Don't use npm. We always use pnpm." is one rule. */
function joinHalves(statements: Statement[]): Statement[] {
  const [first, second, ...others] = statements;
  if (!first || !second || others.length > 0) return statements;
  const [order, rule] = first.kind === 'order' ? [first, second] : [second, first];
  const namesATool = ({ claim }: Statement): boolean => /\buse\b/i.test(claim);
  const denies = ({ claim }: Statement): boolean => /\b(?:don't|do not|never)\b/i.test(claim);
  if (order.kind !== 'order' || ![order, rule].every(namesATool) || denies(order) === denies(rule)) return statements;
  const claim = `${rule.claim}. ${order.claim.charAt(0).toUpperCase()}${order.claim.slice(1)}`;
  return [{ ...rule, claim, reason: rule.reason ?? order.reason, corrects: rule.corrects || order.corrects }];
}
