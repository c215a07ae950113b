/** Sorts a person's sentences, in English, by whether they reach beyond the task at hand. */
import { capitalized } from '../base/text';
import { ownSentences } from '../transcripts/own-words';
import * as phrases from './phrases';

type DirectiveKind =
  /** Holds until it is taken back: "always use pnpm here". */
  | 'preference'
  | 'decision'
  | 'dead-end'
  /** Might be meant for this task only: "use pnpm". It takes more evidence to become a note. */
  | 'order';

export interface Directive {
  kind: DirectiveKind;
  /** As typed. */
  sentence: string;
  /** Without lead-ins and the reason. */
  claim: string;
  reason?: string;
  /** It opens with "no", "I told you" or the like. */
  corrects: boolean;
  /** It says that it has been said before. */
  again: boolean;
}

const SHORTEST_CLAIM = 2;
const LONGEST_SENTENCE = 400;

export function directivesIn(message: string): Directive[] {
  if (!phrases.CUE.test(message)) return [];
  const sentences = ownSentences(message);
  const directives = sentences.flatMap((sentence, index) => {
    const directive = readDirective(sentence, sentences[index + 1] ?? '');
    const afterNo = /^(?:no|nope|wrong|stop)[.!]*$/i.test(sentences[index - 1] ?? '');
    return directive ? [{ ...directive, corrects: directive.corrects || afterNo }] : [];
  });
  return joinHalves(directives);
}

/** The `pnpm` of "use pnpm" or "use pnpm, not npm". */
export function programNamedBy({ claim }: Directive): string | undefined {
  return /^(?:we )?use `?([\w.-]+)`?(?:$|\.? (?:here|instead|please|not|don't)|,)/i.exec(claim)?.[1];
}

/** "Don't use npm. We always use pnpm." is one rule. */
function joinHalves(directives: Directive[]): Directive[] {
  const [first, second, ...others] = directives;
  if (!first || !second || others.length > 0) return directives;
  const [order, rule] = first.kind === 'order' ? [first, second] : [second, first];
  const namesATool = ({ claim }: Directive): boolean => /\buse\b/i.test(claim);
  const denies = ({ claim }: Directive): boolean => /\b(?:don't|do not|never)\b/i.test(claim);
  if (order.kind !== 'order' || ![order, rule].every(namesATool) || denies(order) === denies(rule)) return directives;
  const claim = `${rule.claim}. ${capitalized(order.claim)}`;
  const tone = { corrects: rule.corrects || order.corrects, again: rule.again || order.again };
  return [{ ...rule, ...tone, claim, reason: rule.reason ?? order.reason }];
}

function readDirective(sentence: string, next: string): Directive | undefined {
  if (sentence.length > LONGEST_SENTENCE) return undefined;
  const request = phrases.POLITE_RULE.exec(sentence)?.[1] ?? sentence;
  if (/[?:…]$/.test(request)) return undefined;
  const text = plain(request);
  const whole = readClause(text, next);
  const rule = whole && whole.kind !== 'order' ? undefined : laterRule(text, next);
  // "Don't use npm, always use pnpm" is one rule; in "looks good, but always…" the first half is not part of it.
  const directive = rule && whole && phrases.ORDER.test(whole.claim) ? { ...whole, kind: rule.kind } : (rule ?? whole);
  return directive && { ...directive, sentence };
}

function laterRule(text: string, next: string): Omit<Directive, 'sentence'> | undefined {
  const mark = phrases.LATER_RULE.exec(text);
  if (!mark || phrases.FOR_THE_MOMENT.test(text) || phrases.QUALIFIES.test(text.slice(0, mark.index + 1)))
    return undefined;
  return readClause(text.slice(mark.index + mark[0].length), next);
}

function readClause(clause: string, next: string): Omit<Directive, 'sentence'> | undefined {
  const { text, lasting, ...tone } = withoutLeadIns(clause);
  const mark = phrases.REASON.exec(text);
  const claim = text.slice(0, mark?.index);
  if (phrases.FOR_THE_MOMENT.test(claim) || phrases.NO_RULE.test(claim) || phrases.DANGLING.test(claim))
    return undefined;
  if (claim.split(' ').length < SHORTEST_CLAIM) return undefined;

  const reason = mark ? reasonAt(text, mark) : reasonInNext(next);
  if (phrases.DEAD_END.test(text) && !phrases.DEAD_END.test(claim)) return { kind: 'dead-end', claim: text, ...tone };
  const isMeantToLast =
    lasting ||
    (phrases.ORDER.test(claim) && (tone.again || phrases.PAST_TROUBLE.test(reason ?? ''))) ||
    (tone.corrects && /^we use /i.test(claim));
  const kind = kindOf(claim, isMeantToLast, reason !== undefined) ?? (tone.corrects ? 'order' : undefined);
  return kind && { kind, claim, reason, ...tone };
}

function kindOf(claim: string, isMeantToLast: boolean, hasReason: boolean): DirectiveKind | undefined {
  if (phrases.DEAD_END.test(claim) || (hasReason && phrases.DEAD_END_IF_EXPLAINED.test(claim))) return 'dead-end';
  if (phrases.DECISION.test(claim) || phrases.PICKS_BY_NAME.test(claim)) return 'decision';
  if (isMeantToLast || phrases.PREFERENCE.test(claim)) return 'preference';
  return phrases.ORDER.test(claim) ? 'order' : undefined;
}

function plain(sentence: string): string {
  return sentence
    .replaceAll('’', "'")
    .replace(/\s+/g, ' ')
    .replace(/\b(d)ont\b/gi, "$1on't")
    .replace(/[.!]{1,9}$/, '');
}

function withoutLeadIns(sentence: string): { text: string; lasting: boolean } & Pick<Directive, 'corrects' | 'again'> {
  let text = sentence.replace(phrases.LASTING_END, '');
  let lasting = text !== sentence;
  let corrects = false;
  let again = false;
  for (let leadIn = phrases.LEAD_IN.exec(text); leadIn; leadIn = phrases.LEAD_IN.exec(text)) {
    again ||= leadIn.groups?.repeating !== undefined;
    corrects ||= again || leadIn.groups?.correcting !== undefined;
    // "Remember to bump the version" is a reminder for this task, unless it goes on to say "always".
    lasting ||= leadIn.groups?.lasting?.endsWith(' to') === false;
    text = text.slice(leadIn[0].length).replace(/^not to /i, "don't ");
  }
  const isPlan = /^(?:we|I) (?:might|may|could|will|want to)\b/i.test(text);
  return { text, corrects, again, lasting: lasting && !isPlan };
}

function reasonAt(text: string, mark: RegExpExecArray): string {
  const reason = text.slice(mark.index + mark[0].length).trim();
  if (/so that$/i.test(mark[0])) return `so that ${reason}`;
  if (reason.startsWith('of ')) return `because ${reason}`;
  return mark[0].includes('(') ? reason.replace(/\)$/, '') : reason;
}

function reasonInNext(next: string): string | undefined {
  if (next.length > LONGEST_SENTENCE || next.endsWith('?')) return undefined;
  if (!phrases.GIVES_REASON.test(next) && !phrases.PAST_TROUBLE.test(next)) return undefined;
  return plain(next).replace(/^because /i, '');
}
