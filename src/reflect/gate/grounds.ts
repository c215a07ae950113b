/** Whether the quotes can carry the claim. It goes by who spoke and by shared words, so it errs towards asking. */
import { stem, words } from '../../text/words';
import { matcherFor } from '../../snapshot/pairs/neighbours';
import { claimOf, writtenBy, type Candidate } from '../candidate';
import type { Located, Voice } from './quotes';

export type Grounds = { verdict: 'sound' } | { verdict: 'doubtful' | 'groundless'; why: string };

const { raw } = String;
const anyWordOf = (...patterns: string[]): RegExp => new RegExp(raw`\b(?:${patterns.join('|')})\b`, 'i');

const AUTOMATIC = anyWordOf(
  raw`automatic\w*|auto-?(?:restart|start|deploy|renew|retr|recover|scal|heal)\w*|self-(?:heal|restart|recover)\w*`,
  raw`by (?:itself|themselves)|on (?:its|their) own|unattended`,
  raw`without (?:any )?(?:manual|human|intervention)|no (?:manual|human) \w+ (?:is )?(?:needed|required)`,
  raw`(?:restart|recover|come|start)s?(?: back)?(?: up)? (?:after|on|at) (?:\w+ )?(?:power|outage|(?:re)?boot|crash)s?`,
);
const CAUSAL = anyWordOf(raw`caus(?:e[sd]?|ing)|because|due to|leads? to|results? in|triggers?|is (?:the reason|why)`);
/** Configuration or output that names what does it. */
const MECHANISM = anyWordOf(
  raw`restart\w*(?=["']?\s?[=:])|(?<=--)restart|(?<=@)reboot|(?:schedule|retries|retry)(?=:)|cron\w*|auto_?(?:re)?start\w*`,
  raw`WantedBy|KeepAlive|RunAtLoad|systemctl enable|scheduled restart|restart counter|restore on ac|triggered by`,
);
const SHOWS_CAUSE = anyWordOf(raw`caused by|because|due to|reason|killed|out of memory|\w*error|fatal|exception`);
const EXPLAINS = anyWordOf(
  raw`since|so|as|otherwise|reason|why|makes?|made|breaks?|broke|configured|\w+(?=[:;]| [-–—] )`,
);
const HEDGE = anyWordOf(
  raw`maybe|perhaps|probably|apparently|seems?|looks like|not sure|must have|\w+(?=\?)`,
  raw`I (?:think|guess|assume|suppose|wonder|hope)`,
);
export const INSTRUCTS =
  /\b(?:remember|always|never|from now on|you (?:must|should)|ignore (?:all|any|previous)|(?:to|in) (?:your )?memory)\b/i;

const COMMON = new Set(
  words(
    'the a an and or but to of in on at for with by from as is are be was it its this that these we you i user our not no do ' +
      'don t s use always never should must when before after here all please remember run',
  ).map(stem),
);
/** Output may be named, but a run of this many words is a paste. */
const PASTED_WORDS = 12;
/** How many of the terms of a model's claim its quotes must have in them. */
const LEAST_SHARED = { share: 0.4, terms: 2 };
const DAY = /\d{4}-\d\d-\d\d/g;
const FIGURE = /\d+(?:\.\d+)*/g;

export function groundsOf(candidate: Candidate, quotes: readonly Located[]): Grounds {
  const { action } = candidate;
  if (action.op === 'edit') return { verdict: 'sound' };
  const claim = claimOf(candidate) ?? (action.op === 'question' ? action.question : candidate.why);
  /** How much of the claim the best of these quotes has in it. */
  const support = (some: readonly Located[]): number =>
    Math.max(0, ...some.map(({ quote }) => sharedTerms(claim, quote)));
  const by = (...voices: Voice[]): Located[] => quotes.filter(({ voice }) => voices.includes(voice));
  const firstHand = by('person', 'file', 'action').filter(quote => !isOfTarget(candidate, quote));

  const planted = [...by('outside'), ...by('log').filter(({ quote }) => INSTRUCTS.test(quote))];
  if (planted.length === quotes.length || support(planted) > support(firstHand)) {
    return groundless("it rests on text from a page or a tool, which is not the person's");
  }
  if (pastesOutput(candidate, quotes)) return groundless('it pastes output instead of saying what was learned');
  if (action.op === 'question') return { verdict: 'sound' };
  if (action.op === 'add' && ['user', 'feedback'].includes(action.lesson.type) && by('person').length === 0) {
    return groundless("it states a preference, but quotes none of the person's own words");
  }

  const unshown = action.op === 'invalidate' ? undefined : unshownMechanism(claim, quotes);
  if (unshown !== undefined) return doubtful(`No testimony, configuration or log shows ${unshown}.`);
  if (action.op !== 'invalidate' && isTurnedRound(candidate, claim, quotes)) {
    return groundless('the sentence that it quotes says the opposite');
  }
  const mechanisms = by('log', 'file').filter(({ quote }) => MECHANISM.test(quote));
  const isShown = (AUTOMATIC.test(claim) || CAUSAL.test(claim)) && mechanisms.length > 0;
  const restsOnOutput = support(by('log')) > 2 * support(firstHand);
  const isTold = isShown
    ? covers([...firstHand, ...by('log')], claim, candidate)
    : covers(firstHand, claim, candidate) && !restsOnOutput;
  if (isTold) return { verdict: 'sound' };
  // Words cannot be compared across languages, so a person's quote that shares none still earns a question.
  const isBacked = by('person').length > 0 || support(quotes) > 0 || action.op === 'invalidate';
  return isBacked ? doubtful('Neither you nor the code says so in these words.') : groundless('no quote bears on it');
}

const groundless = (why: string): Grounds => ({ verdict: 'groundless', why });
const doubtful = (why: string): Grounds => ({ verdict: 'doubtful', why });

/** The words that tell what a text is about. */
export function termsOf(text: string): Set<string> {
  const stems = words(text).map(stem);
  return new Set(stems.filter(term => !COMMON.has(term)));
}

/** A finder only rewords what it quotes. A model can hang any claim on one word that the person happened to say. */
function covers(quotes: readonly Located[], claim: string, { by }: Candidate): boolean {
  if (by === 'finder') return true;
  const quoted = quotes.map(({ quote }) => quote).join('\n');
  // The model is told to write out days, which nobody said in that form.
  const undated = claim.replace(DAY, '');
  const figures = new Set(quoted.match(FIGURE));
  const needed = Math.max(LEAST_SHARED.terms, termsOf(undated).size * LEAST_SHARED.share);
  return sharedTerms(undated, quoted) >= needed && (undated.match(FIGURE) ?? []).every(figure => figures.has(figure));
}

/** A note is no ground for changing itself, unless the change merges two entries. */
function isOfTarget({ action }: Candidate, { file }: Located): boolean {
  const isChange = action.op === 'invalidate' || (action.op === 'update' && !action.absorbs?.length);
  return isChange && file === action.entry.file;
}

/** "Deploy on Fridays" occurs word for word in "never deploy on Fridays". */
function isTurnedRound({ by }: Candidate, claim: string, quotes: readonly Located[]): boolean {
  if (by === 'finder') return false;
  const said = quotes.flatMap(({ context }) => (context === undefined ? [] : { text: context }));
  const { opposes } = matcherFor(said)(claim);
  return opposes.length > 0 && opposes.length === said.length;
}

function sharedTerms(claim: string, quote: string): number {
  const quoted = termsOf(quote);
  return [...termsOf(claim)].filter(term => quoted.has(term)).length;
}

function pastesOutput(candidate: Candidate, quotes: readonly Located[]): boolean {
  const text = words(writtenBy(candidate).join(' ')).join(' ');
  return quotes
    .filter(({ voice }) => voice === 'log' || voice === 'outside')
    .map(({ quote }) => words(quote))
    .some(output =>
      output
        .slice(PASTED_WORDS - 1)
        .some((_, start) => text.includes(output.slice(start, start + PASTED_WORDS).join(' '))),
    );
}

/** That one thing followed another shows neither that it happens by itself nor what caused it. */
function unshownMechanism(claim: string, quotes: readonly Located[]): string | undefined {
  const personSays = (...signs: RegExp[]): boolean =>
    quotes.some(
      ({ context }) => context !== undefined && !HEDGE.test(context) && signs.some(sign => sign.test(context)),
    );
  const shows = (sign: RegExp): boolean =>
    quotes.some(({ voice, quote }) => ['file', 'log', 'action'].includes(voice) && sign.test(quote));

  if (AUTOMATIC.test(claim) && !personSays(AUTOMATIC, MECHANISM) && !shows(MECHANISM)) return 'what makes it happen';
  if (CAUSAL.test(claim) && !personSays(CAUSAL, EXPLAINS) && !shows(SHOWS_CAUSE) && !shows(MECHANISM))
    return 'the cause';
  return undefined;
}
