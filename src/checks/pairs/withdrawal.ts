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

const CUE = /\b(?:no|zero|missing|not|removed|deleted|renamed|replace[ds]|formerly|called|name|stops?)\b|n['’]t\b/i;

// These patterns read a clause's outline: its tokens in lower case, with each name as `@` and its position.
const NAME = String.raw`@\d+`;
const NAMES = `${NAME}(?: (?:, )?(?:and )?${NAME}){0,5}`;
/** "The `cart` module was removed" takes `cart` away. "`Cart` logging was removed" does not. */
const NOUNS =
  '(?: (?:class|column|command|component|constant|directory|endpoint|env var|field|file|flag|folder|function|helper|hook|method|module|option|package|prop|route|script|service|setting|table|type|variable)(?:e?s)?)?';
const BEEN = '(?: (?:was|were|is|are|has|have|been|now|fully|completely|all))';
const OPENS = '(?:^|[:,(] )(?:the )?(?:old )?';
const GONE = '(?:removed|deleted|no longer exists?|(?:no longer|stops? being) (?:used|read|supported))';
/** "Removed from the form" leaves the thing in the code, so only these may follow. */
const FOR_GOOD = String.raw`(?=$| [(,]| (?:in|on|entirely|completely|from (?:the )?(?:codebase|code|repo|project))\b)`;
const OLD = `(?<old>${NAME})`;
const NEXT = `(?<next>${NAME})`;
const THING = `(?<thing>(?:[a-z]+|${NAME})(?: (?:[a-z]+|${NAME})){0,5}?)`;
const AND_NO_MORE = '(?: yet)?(?=$| [(,]| or )';

const REMOVED = [
  `${OPENS}(?<old>${NAMES})${NOUNS}${BEEN}{0,4} ${GONE}${FOR_GOOD}`,
  `^(?:we )?(?:removed|deleted) (?:the )?(?<old>${NAMES})${FOR_GOOD}`,
].map(pattern => new RegExp(pattern));
const RENAMED = [
  `${OPENS}${OLD}${NOUNS}${BEEN}{0,3} (?:renamed(?: to| →| ->)?|replaced (?:by|with)|now called) ${NEXT}`,
  `renamed (?:: |from |the )?${OLD} (?:to|→|->) ${NEXT}`,
  `${OLD} is (?:a|an|the) (?:(?:old|former|stale|historical|legacy) ){1,2}name (?:for|of) ${NEXT}`,
  `${NEXT} (?:\\( )?(?:formerly|renamed from|replaces the old) ${OLD}`,
].map(pattern => new RegExp(pattern));
const MISSING = [
  `^(?:there (?:is|are) |we have )?(?:no|zero|missing :) ${THING}(?: exists?)?${AND_NO_MORE}`,
  `^${THING} (?:(?:is|are) (?:still )?(?:missing|not (?:yet )?implemented)|(?:does |do )?not exist)${AND_NO_MORE}`,
].map(pattern => new RegExp(pattern));
const SPELLS_OUT_ABSENCE = /\b(?:there (?:is|are) no|yet|exists?|implemented|(?:is|are) (?:still )?missing)\b/;

function outlineOf({ tokens }: Clause): string {
  const pieces = tokens.map(({ kind, text, key }, at) => {
    if (kind === 'name') return `@${at}`;
    return kind === 'negation' ? key : text.toLowerCase();
  });
  return pieces.join(' ');
}

export function withdrawalsIn({ text, clauses }: Statement): Withdrawal[] {
  if (!CUE.test(text)) return [];
  return clauses.flatMap((clause, at) => (clause.conditional ? [] : withdrawalsOf(clause, at === 0)));
}

function withdrawalsOf(clause: Clause, opensEntry: boolean): Withdrawal[] {
  const outline = outlineOf(clause);
  if (!CUE.test(outline)) return [];
  const match = (patterns: RegExp[]): Partial<Record<string, string>> | undefined =>
    patterns.map(pattern => pattern.exec(outline)?.groups).find(Boolean);
  const namesIn = (part = ''): Token[] =>
    (part.match(/(?<=@)\d+/g) ?? []).flatMap(at => clause.tokens[Number(at)] ?? []);

  const renamed = match(RENAMED);
  if (renamed) return [{ kind: 'renamed', subject: namesIn(renamed.old), successor: namesIn(renamed.next)[0] }];
  const removed = match(REMOVED);
  if (removed) return namesIn(removed.old).map(name => ({ kind: 'removed', subject: [name] }));

  const thing = match(MISSING)?.thing?.split(' ') ?? [];
  const subject = clause.terms
    .filter(({ token, at }) => thing.includes(token.kind === 'name' ? `@${at}` : token.text.toLowerCase()))
    .map(({ token }) => token);
  // "No tests" says nothing by itself: it is about whatever was named before.
  const isNamed = subject.some(({ kind }) => kind === 'name') && subject.length > 1;
  const isDescribed = opensEntry && subject.length >= (SPELLS_OUT_ABSENCE.test(outline) ? 1 : 3);
  return isNamed || isDescribed ? [{ kind: 'missing', subject }] : [];
}

/** How `statement` goes against the withdrawal, if it does. */
export function countsOn(statement: Statement, { kind, subject, successor }: Withdrawal): Opposition | undefined {
  const found = kind === 'missing' ? saysPresent(statement, subject) : usesName(statement, subject, successor);
  if (!found) return undefined;
  const thing = subject.map(({ text }) => text).join(' ');
  return { kind, words: [successor?.text ?? thing, thing], shared: subject.length };
}

const isOfAnotherTime = ({ text }: Token): boolean => OTHER_TIME_WORDS.has(text.toLowerCase());
const isModal = ({ key }: Token): boolean => ['should', 'must', 'will', 'would', 'could', 'may'].includes(key);
const TELLS_OF_CHANGE = /\b(?:remov|delet|renam|replac|no longer|formerly|previously|used to)/i;

function usesName(statement: Statement, [name]: readonly Token[], successor: Token | undefined): boolean {
  const term = name && statement.terms.get(name.key);
  if (!term || term.denied || term.aside || term.token.kind !== 'name' || !samePath(term.token, name)) return false;
  if (TELLS_OF_CHANGE.test(statement.text)) return false;
  const next = successor && statement.terms.get(successor.key)?.token;
  if (next && samePath(next, successor)) return false;
  const { tokens = [], terms = [] } = statement.clauses.find(clause => clause.terms.includes(term)) ?? {};
  const asides = new Set(terms.filter(({ aside }) => aside).map(({ at }) => at));
  return !tokens.some((token, at) => isOfAnotherTime(token) && !asides.has(at));
}

function saysPresent(statement: Statement, subject: readonly Token[]): boolean {
  if (!subject.every(token => mentions(statement, token) || token.parts?.every(part => statement.parts.has(part))))
    return false;
  return statement.clauses.some(({ tokens, terms, conditional }) => {
    const presence = tokens.findIndex(({ text }) => PRESENCE_WORDS.has(text.toLowerCase()));
    if (
      presence < 0 ||
      conditional ||
      tokens.some(
        (token, at) => token.kind === 'negation' || (at !== presence - 1 && isOfAnotherTime(token)) || isModal(token),
      )
    ) {
      return false;
    }
    const near = terms.filter(({ at, aside }) => !aside && Math.abs(at - presence) <= subject.length + 2);
    const held = new Set(near.flatMap(({ token }) => [token.key, ...(token.parts ?? [])]));
    return subject.every(({ key, parts }) => held.has(key) || (parts?.length && parts.every(part => held.has(part))));
  });
}
