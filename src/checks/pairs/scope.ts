/** Whether two entries can meet at all: the agent must read both, and they must be about the same thing. */
import { dirname } from 'node:path';
import { isInstruction } from '../../memory/kinds';
import type { Fact } from './facts';
import { differInDate } from './repetition';
import { mentions, type Statement } from './statement';
import type { Token } from './tokens';
import { SETTINGS } from './vocabulary';

export function loadTogether(a: Fact, b: Fact): boolean {
  if (a.note === b.note) return true;
  if (a.note.deferred === 'never' || b.note.deferred === 'never') return false;
  // Instructions for one part of the project may repeat or overrule those for another part.
  if (a.note.deferred && b.note.deferred)
    return a.note.role === 'instructions' && dirname(a.note.file) === dirname(b.note.file);
  return a.store === b.store || reaches(a, b) || reaches(b, a);
}

/** Whether whoever reads `reader` is also given `given`. */
function reaches(reader: Fact, given: Fact): boolean {
  const { kind, scope } = reader.store;
  if (kind === 'hermes' || reader.store.loadedBy === 'nobody' || given.store.loadedBy === 'nobody') return false;
  // The user's own files serve other projects and a project's files serve other people, so both need their copy.
  if (isInstruction(given.note)) return scope === given.store.scope || kind === 'auto';
  if (given.store.kind !== 'auto') return false;
  return kind === 'committed' || (kind === 'agent' && scope === 'project' && given.note.role === 'index');
}

/** Claims with fewer terms than this mean little without the heading above them. */
const SELF_STANDING = 4;

/** Whether the headings or parent items above two entries give each a subject or setting of its own. */
export function standApart(a: Fact, b: Fact, shared: number): boolean {
  if (a.inverted !== b.inverted || a.planned !== b.planned || a.templated || b.templated) return true;
  const [ownA, ownB] = [ownContext(a, b), ownContext(b, a)];
  if (ownA.some(({ key }) => ownB.some(other => SETTINGS.get(key)?.has(other.key)))) return true;
  if (shared === 1 && a.note === b.note && haveOwnContexts(a, b)) return true;
  if (openWithOneName(a, b)) return false;
  const isName = ({ kind }: Token): boolean => kind === 'name';
  return (
    (ownA.some(isName) && ownB.some(isName)) || (shared < SELF_STANDING && !namesItsSubject(a, b) && areParallel(a, b))
  );
}

export function haveOwnContexts(a: Fact, b: Fact): boolean {
  return ownContext(a, b).length > 0 && ownContext(b, a).length > 0 && !namesItsSubject(a, b);
}

function openWithOneName(a: Fact, b: Fact): boolean {
  const [first, second] = [a, b].map(({ statement }) => statement.clauses[0]?.terms[0]?.token);
  return first?.kind === 'name' && first.key === second?.key;
}

/** "No retries" under the heading `Uploader` is about the uploader alone. */
export function isAboutItsHeading(fact: Fact, other: Fact): boolean {
  return !namesItsSubject(fact, other) && ownContext(fact, other).some(({ kind }) => kind === 'name');
}

function ownContext(fact: Fact, other: Fact): Token[] {
  const known = [other.statement, ...other.context];
  return fact.context
    .flatMap(({ terms }) => [...terms.values()].map(({ token }) => token))
    .filter(token => !known.some(statement => mentions(statement, token)));
}

function namesItsSubject(a: Fact, b: Fact): boolean {
  return [...a.statement.terms.values()].some(({ token }) => token.kind === 'name' && mentions(b.statement, token));
}

/** Two places in a repeated layout: items under different parents, or sections that share a lower heading. */
function areParallel(a: Fact, b: Fact): boolean {
  if (shareContext(a, b)) return false;
  const nested = a.entry.parentLine !== undefined && b.entry.parentLine !== undefined;
  return nested || (a.context.length > 1 && a.context.at(-1)?.text === b.context.at(-1)?.text);
}

export function shareContext(a: Fact, b: Fact): boolean {
  return a.context.length === b.context.length && a.context.every(({ text }, at) => text === b.context[at]?.text);
}

export function isLogLine({ statement }: Fact): boolean {
  return statement.clauses[0]?.tokens[0]?.kind === 'date';
}

/** Counts under different dates, or in two lines of a log, are snapshots and no dispute. */
export function areSnapshots(a: Fact, b: Fact): boolean {
  const datesOf = ({ statement, context }: Fact): Pick<Statement, 'dates'> =>
    [...context, statement].findLast(({ dates }) => dates.length > 0) ?? { dates: [] };
  return (isLogLine(a) && isLogLine(b)) || differInDate(datesOf(a), datesOf(b));
}
