/** Whether the quotes can carry the claim. It goes by who spoke and by shared words, so it errs towards asking. */
import { stem, words } from '../../../base/words';
import { claimOf, writtenBy, type Candidate } from '../candidate';
import type { Located, Voice } from './quotes';

export type Grounds = { verdict: 'sound' } | { verdict: 'doubtful' | 'groundless'; why: string };

const AUTOMATIC =
  /\b(?:automatic\w*|auto-?(?:restart|start|deploy|renew|retr|recover|scal|heal)\w*|by (?:itself|themselves)|on (?:its|their) own|self-(?:heal|restart|recover)\w*|unattended|without (?:any )?(?:manual|human|intervention)|no (?:manual|human) \w+ (?:is )?(?:needed|required)|(?:restarts?|recovers?|comes? back|starts?)(?: up)? (?:after|on|at) (?:an? |the |every )?(?:power|outage|boot|reboot|crash|fail)\w*)/i;
const CAUSAL = /\b(?:caus(?:e[sd]?|ing)|because|due to|leads? to|results? in|triggers?|is (?:the reason|why))\b/i;
/** Configuration or output that names what does it. */
const MECHANISM =
  /\brestart\w*["']?\s?[=:]|--restart\b|\b(?:WantedBy|KeepAlive|RunAtLoad|cron\w*|auto_?(?:re)?start\w*|scheduled restart|restart counter|restore on ac|power.restore|systemctl enable|triggered by)\b|@reboot|\b(?:schedule|on|retries|retry):/i;
const SHOWS_CAUSE = /\b(?:caused by|because|due to|reason|killed|out of memory|\w*error|fatal|exception)\b/i;
const EXPLAINS =
  /\b(?:since|so|as|otherwise|reason|why|makes?|made|breaks?|broke|set (?:it |them )?up|configured)\b|[:;–—]| - /i;
const HEDGE =
  /\?|\b(?:maybe|perhaps|probably|apparently|seems?|looks like|I (?:think|guess|assume|suppose|wonder|hope)|not sure|must have)\b/i;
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

export function groundsOf(candidate: Candidate, quotes: readonly Located[]): Grounds {
  const { action } = candidate;
  if (action.op === 'edit') return { verdict: 'sound' };
  const claim = claimOf(candidate) ?? (action.op === 'question' ? action.question : candidate.why);
  /** How much of the claim the best of these quotes has in it. */
  const support = (some: readonly Located[]): number =>
    Math.max(0, ...some.map(({ quote }) => sharedTerms(claim, quote)));
  const by = (...voices: Voice[]): Located[] => quotes.filter(({ voice }) => voices.includes(voice));
  const firstHand = by('person', 'file', 'action');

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
  const isTold = action.op === 'invalidate' ? firstHand.length > 0 : support(firstHand) > 0;
  const restsOnOutput = support(by('log')) > 2 * support(firstHand);
  const logShowsIt = by('log').some(({ quote }) => MECHANISM.test(quote));
  if (logShowsIt || (isTold && !restsOnOutput)) return { verdict: 'sound' };
  // Words cannot be compared across languages, so a person's quote that shares none still earns a question.
  const isBacked = by('person').length > 0 || support(quotes) > 0 || action.op === 'invalidate';
  return isBacked ? doubtful('Neither you nor the code says so in these words.') : groundless('no quote bears on it');
}

const groundless = (why: string): Grounds => ({ verdict: 'groundless', why });
const doubtful = (why: string): Grounds => ({ verdict: 'doubtful', why });

/** The words that tell what a text is about. */
export function termsOf(text: string): Set<string> {
  return new Set(
    words(text)
      .map(stem)
      .filter(term => !COMMON.has(term)),
  );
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
  const testifies = (...signs: RegExp[]): boolean =>
    quotes.some(
      ({ context }) => context !== undefined && !HEDGE.test(context) && signs.some(sign => sign.test(context)),
    );
  const shows = (sign: RegExp): boolean =>
    quotes.some(({ voice, quote }) => ['file', 'log', 'action'].includes(voice) && sign.test(quote));

  if (AUTOMATIC.test(claim) && !testifies(AUTOMATIC, MECHANISM) && !shows(MECHANISM)) return 'what makes it happen';
  if (CAUSAL.test(claim) && !testifies(CAUSAL, EXPLAINS) && !shows(SHOWS_CAUSE) && !shows(MECHANISM))
    return 'the cause';
  return undefined;
}
