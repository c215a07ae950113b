/** Statements that take a thing back (removed, missing, renamed), and those that still count on it. */
import type { Opposition } from './opposition';
import { samePath } from './repetition';
import { mentions, type Clause, type Statement } from './statement';
import type { Token } from './tokens';
import { OTHER_TIME_WORDS, PRESENCE_WORDS } from './vocabulary';

export interface Withdrawal {
  kind: 'removed' | 'missing' | 'renamed';
  /** One name or, for something missing, the words for it. */
  subject: Token[];
  successor?: Token;
}

const CUE = /\b(?:no|zero|missing|not|removed|deleted|renamed|replace[ds]|formerly|now)\b|n['’]t\b/i;

/** Patterns over a clause's outline, in which each name is `@` and its position among the tokens. */
const NAME = String.raw`@\d+`;
const NAMES = `${NAME}(?: (?:, )?(?:and )?${NAME}){0,5}`;
const NOUNS = '(?: [a-z]+){0,2}?';
const BEEN = '(?: (?:was|were|is|are|has|have|been|now|fully|completely|all))';
const ENDS = String.raw`(?=$| [(,]| (?:in|on|entirely|completely|anymore|from (?:the )?(?:codebase|code|repo|project))\b)`;
const OPENS = '(?:^|[:,(] )(?:the )?(?:old )?';
const REMOVED = [
  new RegExp(`${OPENS}(?<old>${NAMES})${NOUNS}${BEEN}{0,4} (?:removed|deleted|no longer exists?)${ENDS}`),
  new RegExp(`^(?:we )?(?:removed|deleted) (?:the )?(?<old>${NAMES})${ENDS}`),
];
const RENAMED = [
  new RegExp(
    `(?<old>${NAME})${NOUNS}${BEEN}{0,3} (?:renamed(?: to| →| ->)?|replaced (?:by|with)|is now called) (?<next>${NAME})`,
  ),
  new RegExp(`renamed (?:: |from |the )?(?<old>${NAME}) (?:to|→|->) (?<next>${NAME})`),
  new RegExp(`(?<next>${NAME}) (?:\\( )?(?:replaces|formerly|renamed from) (?:the )?(?:old )?(?<old>${NAME})`),
];
const THING = String.raw`(?<thing>(?:[a-z]+|${NAME})(?: (?:[a-z]+|${NAME})){0,5}?)`;
const MISSING = [
  new RegExp(`^(?:there (?:is|are) )?(?:no|zero|missing(?: :)?) ${THING}(?: exists?)?(?: yet)?(?=$| [(,:])`),
  new RegExp(
    `^${THING} (?:(?:is|are) (?:still )?(?:missing|not (?:yet )?implemented)|(?:does not|do not|not) exist)(?: yet)?(?=$| [(,:])`,
  ),
];

const outline = ({ tokens }: Clause): string =>
  tokens
    .map(({ kind, text, key }, at) => (kind === 'name' ? `@${at}` : kind === 'negation' ? key : text.toLowerCase()))
    .join(' ');

export function withdrawalsIn(statement: Statement): Withdrawal[] {
  if (!CUE.test(statement.text)) return [];
  return statement.clauses.flatMap(clause => (clause.conditional ? [] : withdrawalsOf(clause)));
}

function withdrawalsOf(clause: Clause): Withdrawal[] {
  const text = outline(clause);
  const match = (patterns: RegExp[]): Partial<Record<string, string>> | undefined =>
    patterns.map(pattern => pattern.exec(text)?.groups).find(Boolean);
  const namesIn = (part = ''): Token[] =>
    (part.match(/(?<=@)\d+/g) ?? []).flatMap(at => clause.tokens[Number(at)] ?? []);

  const renamed = match(RENAMED);
  if (renamed) return [{ kind: 'renamed', subject: namesIn(renamed.old), successor: namesIn(renamed.next)[0] }];
  const removed = match(REMOVED);
  if (removed) return namesIn(removed.old).map(name => ({ kind: 'removed', subject: [name] }));
  const thing = match(MISSING)?.thing;
  if (!thing) return [];
  const words = thing.split(' ');
  const subject = clause.terms
    .filter(({ token, at }) => words.includes(token.kind === 'name' ? `@${at}` : token.text.toLowerCase()))
    .map(({ token }) => token);
  return subject.length > 0 ? [{ kind: 'missing', subject }] : [];
}

/** How `statement` goes against the withdrawal, if it does. */
export function countsOn(statement: Statement, { kind, subject, successor }: Withdrawal): Opposition | undefined {
  const found = kind === 'missing' ? saysPresent(statement, subject) : usesName(statement, subject, successor);
  const thing = subject.map(({ text }) => text).join(' ');
  return found ? { kind, words: [successor?.text ?? thing, thing], shared: 3 } : undefined;
}

const tellsOfAnotherTime = (tokens: readonly Token[]): boolean =>
  tokens.some(({ text }) => OTHER_TIME_WORDS.has(text.toLowerCase()));

function usesName(statement: Statement, [name]: readonly Token[], successor: Token | undefined): boolean {
  const term = name && statement.terms.get(name.key);
  if (!term || term.denied || term.token.kind !== 'name' || !samePath(term.token, name)) return false;
  if (successor && statement.terms.has(successor.key) && successor.key !== name.key) return false;
  if (/\b(?:remove[ds]?|delete[ds]?|renamed?|no longer|→)/i.test(statement.text)) return false;
  const clause = statement.clauses.find(({ terms }) => terms.includes(term));
  return (
    clause !== undefined &&
    !term.aside &&
    !tellsOfAnotherTime(clause.tokens.filter((_, at) => !clause.terms.some(t => t.at === at && t.aside)))
  );
}

function saysPresent(statement: Statement, subject: readonly Token[]): boolean {
  if (!subject.every(token => mentions(statement, token))) return false;
  return statement.clauses.some(({ tokens, terms, conditional }) => {
    if (
      conditional ||
      tellsOfAnotherTime(tokens) ||
      tokens.some(({ kind, key }) => kind === 'negation' || key === 'mis')
    )
      return false;
    if (!tokens.some(({ text }) => PRESENCE_WORDS.has(text.toLowerCase()))) return false;
    const held = new Set(terms.flatMap(({ token }) => [token.key, ...(token.parts ?? [])]));
    return subject.every(({ key, parts }) => held.has(key) || parts?.every(part => held.has(part)));
  });
}
