/** Sorts a person's sentences, in English, by whether they reach beyond the task at hand. */
import { ownSentences } from '../../transcripts/own-words';
import {
  CANNOT_WORK,
  CUE,
  DANGLING,
  DEAD_END,
  DECISION,
  FOR_THE_MOMENT,
  GIVES_REASON,
  LASTING_END,
  LEAD_IN,
  NO_RULE,
  ORDER,
  PREFERENCE,
  REASON,
} from './phrases';

export type StatementKind =
  /** Holds until it is taken back: "always use pnpm here". */
  | 'preference'
  | 'decision'
  | 'dead-end'
  /** Might be meant for this task only: "use pnpm". It takes more evidence to become a note. */
  | 'order';

export interface Statement {
  kind: StatementKind;
  /** As typed. */
  sentence: string;
  /** Without lead-ins and the reason. */
  claim: string;
  reason?: string;
  /** It opens with "no", "I told you" or the like. */
  corrects: boolean;
}

const SHORTEST_CLAIM = 2;
const LONGEST_SENTENCE = 400;

export function statementsIn(message: string): Statement[] {
  if (!CUE.test(message)) return [];
  const sentences = ownSentences(message);
  const statements = sentences.flatMap((sentence, index) => {
    const statement = readStatement(sentence, sentences[index + 1] ?? '');
    const afterNo = /^(?:no|nope|wrong|stop)[.!]*$/i.test(sentences[index - 1] ?? '');
    return statement ? [{ ...statement, corrects: statement.corrects || afterNo }] : [];
  });
  return joinHalves(statements);
}

/** The `pnpm` of "use pnpm" or "use pnpm, not npm". */
export function programNamedBy({ claim }: Statement): string | undefined {
  return /^(?:we )?use `?([\w.-]+)`?(?:$|\.? (?:here|instead|please|not|don't)|,)/i.exec(claim)?.[1];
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

function readStatement(sentence: string, next: string): Statement | undefined {
  if (sentence.length > LONGEST_SENTENCE || /[?:…]$/.test(sentence)) return undefined;
  const { text, corrects, lasting } = withoutLeadIns(plain(sentence));
  const mark = REASON.exec(text);
  const claim = text.slice(0, mark?.index);
  if (FOR_THE_MOMENT.test(claim) || NO_RULE.test(claim) || DANGLING.test(claim)) return undefined;
  if (claim.split(' ').length < SHORTEST_CLAIM) return undefined;

  const reason = mark ? reasonAt(text, mark) : reasonInNext(next);
  if (DEAD_END.test(text) && !DEAD_END.test(claim)) return { kind: 'dead-end', sentence, claim: text, corrects };
  const kind = kindOf(claim, lasting, reason !== undefined) ?? (corrects ? 'order' : undefined);
  return kind && { kind, sentence, claim, reason, corrects };
}

function kindOf(claim: string, lasting: boolean, hasReason: boolean): StatementKind | undefined {
  if (DEAD_END.test(claim) || (hasReason && CANNOT_WORK.test(claim))) return 'dead-end';
  if (DECISION.test(claim)) return 'decision';
  if (lasting || PREFERENCE.test(claim)) return 'preference';
  return ORDER.test(claim) ? 'order' : undefined;
}

function plain(sentence: string): string {
  return sentence
    .replaceAll('’', "'")
    .replace(/\s+/g, ' ')
    .replace(/\b(d)ont\b/gi, "$1on't")
    .replace(/[.!]{1,9}$/, '');
}

function withoutLeadIns(sentence: string): { text: string; corrects: boolean; lasting: boolean } {
  let text = sentence.replace(LASTING_END, '');
  let corrects = false;
  // "Remember to bump the version" is a reminder for this task, unless it goes on to say "always".
  let lasting = text !== sentence;
  for (let leadIn = LEAD_IN.exec(text); leadIn; leadIn = LEAD_IN.exec(text)) {
    corrects ||= leadIn.groups?.correcting !== undefined;
    lasting ||= leadIn.groups?.lasting?.endsWith(' to') === false;
    text = text.slice(leadIn[0].length);
  }
  return { text, corrects, lasting: lasting && !/^(?:we|I) (?:might|may|could|will|want to)\b/i.test(text) };
}

function reasonAt(text: string, mark: RegExpExecArray): string {
  const reason = text.slice(mark.index + mark[0].length).trim();
  if (/so that$/i.test(mark[0])) return `so that ${reason}`;
  if (reason.startsWith('of ')) return `because ${reason}`;
  return mark[0].includes('(') ? reason.replace(/\)$/, '') : reason;
}

function reasonInNext(next: string): string | undefined {
  if (next.length > LONGEST_SENTENCE || next.endsWith('?') || !GIVES_REASON.test(next)) return undefined;
  return plain(next).replace(/^because /i, '');
}
