import { EXTENSION, Tokenizer, type Token } from './tokens';
import { NUMBERED_THINGS } from './vocabulary';

/** A word or name that carries meaning, where it stands. */
export interface Term {
  token: Token;
  /** Under a negation: `npm` in "use pnpm, never npm". */
  denied: boolean;
  /** In parentheses, or part of a reason. */
  aside: boolean;
  /** Its place among its clause's tokens. */
  at: number;
}

/** A sentence, or a part of one between semicolons or dashes. */
export interface Clause {
  tokens: Token[];
  /** Words, names and numbers, in order. */
  terms: Term[];
  conditional: boolean;
}

/** A text, read for comparing. */
export interface Statement {
  text: string;
  clauses: Clause[];
  /** Each distinct word, name and number by its key. It is denied only if it is so wherever it stands. */
  terms: Map<string, Term>;
  /** The stems inside its names. */
  parts: Set<string>;
  dates: string[];
}

/** "8080 (was 3000)" and "switched from 3000 to 8080" both deny the 3000. */
const FORMERLY = new Set(['was', 'formerly', 'previously']);
const SWITCHED = new Set(['switched', 'migrated', 'changed', 'moved', 'upgraded']);
const REASON_OPENERS = new Set(['because', 'since', 'so']);
const PHRASE_OPENERS = new Set(['but', ...REASON_OPENERS]);

export type Reader = (text: string) => Statement;

/** Reuse one for many texts. */
export function reader(): Reader {
  const tokenizer = new Tokenizer();
  return text => {
    const tokens = tokenizer.tokenize(text);
    const statement: Statement = { text, clauses: [], terms: new Map(), parts: new Set(), dates: [] };
    let start = 0;
    for (let at = 0; at <= tokens.length; at++) {
      const token = tokens[at];
      if (token?.kind === 'date') statement.dates.push(token.key);
      if (token && token.kind !== 'stop') continue;
      if (at > start) addClause(statement, readClause(tokens.slice(start, at)));
      start = at + 1;
    }
    return statement;
  };
}

/** The claim itself, without the reasons, asides and further sentences around it. */
export function coreOf({ text, clauses: [first], dates }: Statement): Statement {
  const core: Statement = { text, clauses: [], terms: new Map(), parts: new Set(), dates };
  if (first) addClause(core, { ...first, terms: first.terms.filter(({ aside }) => !aside) });
  return core;
}

function addClause(statement: Statement, clause: Clause): void {
  statement.clauses.push(clause);
  for (const term of clause.terms) {
    const { key, parts } = term.token;
    if (!term.denied || !statement.terms.has(key)) statement.terms.set(key, term);
    if (!parts) continue;
    statement.parts.add(key.replace(EXTENSION, ''));
    for (const part of parts) statement.parts.add(part);
  }
}

function readClause(tokens: Token[]): Clause {
  const terms: Term[] = [];
  let conditional = false;
  let denied = false;
  let inParentheses = false;
  let inReason = false;
  let leftBehind = false;
  let phraseStart = 0;
  tokens.forEach((token, at) => {
    const previous = tokens[at - 1];
    if (inParentheses && FORMERLY.has(token.text.toLowerCase())) {
      denied = true;
    } else if (token.kind === 'word' || token.kind === 'name' || token.kind === 'number') {
      terms.push({ token: labelled(token, previous), denied, aside: inParentheses || inReason, at });
    } else if (token.key === 'to' && leftBehind) {
      denied = leftBehind = false;
    } else if (token.key === 'from' && previous && SWITCHED.has(previous.text.toLowerCase())) {
      denied = leftBehind = true;
    } else if (turnsAgainst(token, previous, tokens)) {
      denied = token.key === 'without' ? !denied : true;
    } else if (token.kind === 'prohibition') {
      for (const term of terms.slice(phraseStart)) term.denied = true;
      denied = true;
    } else if (token.kind === 'pause' || token.kind === 'condition' || PHRASE_OPENERS.has(token.key)) {
      if (token.key === '(' || token.key === ')') inParentheses = token.key === '(';
      inReason ||= REASON_OPENERS.has(token.key);
      conditional ||= token.kind === 'condition';
      denied = false;
      phraseStart = terms.length;
    }
  });
  return { tokens, terms, conditional };
}

/** A negation, "instead of", "rather than", or the "over" of "prefer this over that". */
function turnsAgainst(token: Token, previous: Token | undefined, clause: readonly Token[]): boolean {
  if (token.key === 'of') return previous?.key === 'instead';
  if (token.key === 'than') return previous?.key === 'rather';
  if (token.key === 'over') return clause.slice(0, 4).some(({ key }) => key.startsWith('prefer'));
  return token.kind === 'negation';
}

/** The 2 of "phase 2" is a name. */
function labelled(token: Token, previous: Token | undefined): Token {
  if (token.kind !== 'number' || !previous || !NUMBERED_THINGS.has(previous.key)) return token;
  return { kind: 'name', text: token.text, key: `${previous.key} ${token.key}` };
}

/** Whether the statement has this term, be it inside one of its names or spelled out as words. */
export function mentions(statement: Statement, { kind, key, parts }: Token): boolean {
  if (statement.terms.has(key)) return true;
  if (kind === 'word') return statement.parts.has(key);
  if (!parts || parts.length < 2) return false;
  const hasWords = parts.every(part => statement.terms.has(part));
  return hasWords || statement.terms.has(key.replace(EXTENSION, '')) || statement.parts.has(key);
}

/** The terms of `statement` that `other` lacks. */
export function termsBeyond(statement: Statement, other: Statement): Token[] {
  const beyond: Token[] = [];
  for (const { token } of statement.terms.values()) if (!mentions(other, token)) beyond.push(token);
  return beyond;
}
