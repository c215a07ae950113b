/** Which repeats are too loose for a warning: there, a second wording usually has a job of its own. */
import { isInstruction, isStep } from '../../memory/kinds';
import type { Fact } from './facts';
import type { Overlap } from './repetition';
import { shareContext } from './scope';
import { isAccount } from './standing';
import { mentions } from './statement';

const FEWEST_SHARED = 4;

export function isLoose(a: Fact, b: Fact, { shared, ofShorter, ofLonger }: Overlap): boolean {
  // Each procedure needs all its steps.
  if (a.note === b.note && isStep(a) && isStep(b) && !shareContext(a, b)) return true;
  if (headsOwnDetails(a, b) || headsOwnDetails(b, a)) return true;
  if (ofShorter === 1 && ofLonger === 1) return false;
  if (isRowAboutMore(a, b) || isRowAboutMore(b, a) || hasReservation(a, b) || hasReservation(b, a)) return true;
  // An account comes back to its points: in a summary, a table, a list of what to do first.
  if (a.note === b.note) return isAccount(a.note) && a.entry.headings.join() !== b.entry.headings.join();
  // Two accounts are seldom read together, and each must make sense alone.
  if (isAccount(a.note) && isAccount(b.note)) return ofShorter < 1 || shared < FEWEST_SHARED;
  // A package's instructions put the general ones in its own terms.
  return isInstruction(a.note) && isInstruction(b.note) && a.note.deferred !== b.note.deferred;
}

/** Memory quotes an instruction in order to nest its own details in it, which have nowhere else to go. */
function headsOwnDetails({ entry, note }: Fact, other: Fact): boolean {
  return entry.blockEndLine > entry.endLine && !isInstruction(note) && isInstruction(other.note);
}

/** After a "but" comes the point, and what stands before it is only granted. */
function hasReservation({ statement }: Fact, other: Fact): boolean {
  const { tokens = [], terms = [] } = statement.clauses[0] ?? {};
  const turn = tokens.findIndex(({ key }) => key === 'but' || key === 'however');
  const point = terms.filter(({ at }) => turn >= 0 && at > turn).slice(0, 2);
  return point.some(({ token }) => !mentions(other.statement, token));
}

/** A row is about its first cell. Its other cells may well repeat what is said of something else. */
function isRowAboutMore({ entry, statement }: Fact, other: Fact): boolean {
  if (entry.kind !== 'row' || other.entry.kind === 'row') return false;
  const { tokens = [], terms = [] } = statement.clauses[0] ?? {};
  const cellEnd = tokens.findIndex(({ key }) => key === '|');
  return terms.some(({ token, at, aside }) => at < cellEnd && !aside && !mentions(other.statement, token));
}
