/** Sorts a person's sentences, in English, by whether they reach beyond the task at hand. */
import { words } from '../../base/words';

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

const anyOf = (...patterns: string[]): RegExp => new RegExp(patterns.join('|'), 'i');
const opensWith = (...patterns: string[]): RegExp => new RegExp(`^(?:${patterns.join('|')})\\b`, 'i');

const CUE = anyOf(
  String.raw`\b(?:always|never|prefer|remember|whenever|every time|from now on|going forward|future|as a rule)\b`,
  String.raw`\b(?:uses?|using|don['’]?t|do not|stop|avoid|no longer|anymore|told you|again|in mind|convention)\b`,
  String.raw`\b(?:decided|decision|chose|agreed|settled|go(?:ing)? with|stick(?:ing)? with|switch\w*|moved|migrated)\b`,
  String.raw`\b(?:standardi[sz]e|tried|(?:does|did|wo)(?:n['’]?t| not) work|^no\b)`,
);

const CORRECTING = String.raw`no(?=[,.!:]| [-–—])|nope|wrong|stop(?=[,.!:])|again(?=[,:])|as I said|like I said|I(?:'ve| have)? (?:already |just )?(?:told you|said)(?: before| already)?(?: to| that)?`;
const LASTING = String.raw`from now on|going forward|in (?:the )?future|for future reference|as a rule|(?:remember|keep in mind)(?: that| to|(?=[,:]))|(?:rule|convention)(?=:)`;
const FILLER = String.raw`ok(?:ay)?|yes|also|and|but|so|oh|hey|please|actually|wait|btw|by the way|fyi|thanks|just|important|note(?=:)`;
const LEAD_IN = new RegExp(`^(?:(?<correcting>${CORRECTING})|(?<lasting>${LASTING})|${FILLER})\\b[\\s,.:;!–—-]*`, 'i');
const LASTING_END = /,? (?:from now on|going forward|in (?:the )?future)$/i;

const PROJECT = String.raw`(?:this|our) (?:repo|repository|project|codebase|team)`;
const PREFERENCE = opensWith(
  String.raw`(?:in ${PROJECT},? )?(?:(?:we|you) (?:should|must) |we |make sure (?:to|you) )?(?:always|never)`,
  String.raw`I (?:always|never) (?:want|use)|(?:I|we) (?:\w+ly |always )?prefer|I want you to (?:always|never)`,
  String.raw`(?:don't|do not) ever|(?:don't|do not|stop) .* (?:ever again|anymore|any more)`,
  String.raw`(?:in ${PROJECT},? )?we (?:only use|no longer|now use|(?:don't|do not) use)|our convention is`,
  String.raw`(?:in ${PROJECT},? we use|we use .*(?: here| now|, not|, never| instead of)|${PROJECT} uses .*, not)`,
  String.raw`(?:we use|use|prefer|avoid|don't|do not) .* (?:in|for|across) ${PROJECT}`,
  String.raw`(?:whenever|every time) you .*,? \w+|(?:when|before|after) [^,]*, (?:always|never)`,
  // "The button should always be blue" specifies a task; "commit messages must always…" is about all of a kind.
  String.raw`(?!the |this |that |it |they )(?:\w+ ){0,2}\w+s (?:should|must) (?:always|never)`,
);
const DECISION = opensWith(
  String.raw`(?:we|I)(?:'ve| have)? (?:decided|chose|chosen|agreed|settled on|switched|moved (?:to|from|off)|migrated)`,
  String.raw`(?:we're|we are|I'm|we'll|we will) (?:go(?:ing)? with|stick(?:ing)? with|switch(?:ing)? to)`,
  String.raw`let's (?:go with|stick with|switch to|standardi[sz]e on|use .* (?:instead of|rather than|over))`,
  String.raw`decision(?=:)`,
);
const FAILED = String.raw`(?:did|does|wo)(?:n't| not) (?:work|help|scale)|failed|broke|was (?:too|a dead end)|made \w+ worse`;
const DEAD_END = opensWith(
  String.raw`(?:we|I)(?:'ve| have)? (?:already )?tried .* (?:${FAILED})`,
  String.raw`(?:don't|do not) (?:bother|try) .*(?:${FAILED})`,
);
const CANNOT_WORK = /^(?!it |that |this |the |still )\S.* (?:does|wo)(?:n't| not) work (?:here|with|on|in|for)\b/i;
const ORDER = opensWith(String.raw`use|don't|do not|stop \w+ing|avoid|prefer|we use`);

const FOR_THE_MOMENT = anyOf(
  String.raw`\b(?:for now|right now|this time|this once|today|tonight|tomorrow|yet|temporarily|for the moment)\b`,
  String.raw`\b(?:this|that|these|those) (?!repo|project|codebase|team|machine)(?:one|PR|task|session|branch|commit|change|file|function|method|test|case|line|page|component|bug|ticket|run)s?\b`,
  String.raw`\b(?:maybe|perhaps|not sure|I guess|I wonder)\b`,
);
/** "Never mind" and "we never finished that" set no rule. */
const NO_RULE =
  /^(?:we )?(?:always|never) (?:mind|\w+[^e\s]ed|\w+s(?<!ss|us)|got|had|did|saw|said|thought|knew|ran|was|were|been|seen|heard|made|wrote)\b/i;
/** A note cannot say what "it" was. */
const DANGLING =
  /^(?:\S+ ){1,3}(?:it|that|this|them|those|these)(?:$| (?:again|like|way|here|in|to|for|with|before|after)\b)/i;

const REASON =
  /,? \(?(?:because|since(?= (?:it|they|we|the|that|our)\b)|so that|as(?= (?:it|they)\b))\b|[,;:] (?=it |it's |they |otherwise )| [-–—] (?=it\b|they |otherwise |the |we )/i;
const GIVES_REASON = opensWith(String.raw`because|otherwise|the reason|(?:it|they)(?:'s|'re)?(?= )`);
const SHORTEST_CLAIM = 2;
const LONGEST_SENTENCE = 400;

/** A quick first test, which most messages fail. */
export function mayHoldStatement(text: string): boolean {
  return CUE.test(text);
}

export function statementsIn(sentences: readonly string[]): Statement[] {
  return sentences.flatMap((sentence, index) => {
    const statement = readStatement(sentence, sentences[index + 1] ?? '');
    const afterNo = /^(?:no|nope|wrong|stop)[.!]*$/i.test(sentences[index - 1] ?? '');
    return statement ? [{ ...statement, corrects: statement.corrects || afterNo }] : [];
  });
}

function readStatement(sentence: string, next: string): Statement | undefined {
  if (sentence.length > LONGEST_SENTENCE || /[?:…]$/.test(sentence)) return undefined;
  const { text, corrects, lasting } = withoutLeadIns(plain(sentence));
  const mark = REASON.exec(text);
  const claim = text.slice(0, mark?.index);
  if (FOR_THE_MOMENT.test(claim) || NO_RULE.test(claim) || DANGLING.test(claim)) return undefined;
  if (words(claim).length < SHORTEST_CLAIM) return undefined;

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
