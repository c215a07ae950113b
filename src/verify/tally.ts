/** How memory stands, in numbers and in words. */
import type { Verdict } from './verdicts';

/** `unknown` was read and could not be settled; `unchecked` waits for a reader. */
export type Standing = Verdict['verdict'] | 'unchecked';
export type Tally = Record<Standing, number>;

const WORDS: Record<Standing, string> = {
  holds: 'hold',
  false: 'false',
  spent: 'spent',
  repeats: 'repeated',
  unknown: 'unknown',
  unchecked: 'not checked',
};

export function tallyOf(entries: Iterable<{ standing: Standing }>): Tally {
  const tally = { holds: 0, false: 0, spent: 0, repeats: 0, unknown: 0, unchecked: 0 };
  for (const { standing } of entries) tally[standing]++;
  return tally;
}

/** Of one entry. */
export const describeStanding = (standing: Standing): string => (standing === 'holds' ? standing : WORDS[standing]);

/** "142 hold · 9 false · 31 not checked" */
export function describeTally(tally: Tally): string {
  const counts = (Object.keys(WORDS) as Standing[]).filter(standing => tally[standing] > 0);
  const wordFor = (standing: Standing): string =>
    tally[standing] === 1 ? describeStanding(standing) : WORDS[standing];
  return counts.map(standing => `${tally[standing]} ${wordFor(standing)}`).join(' · ');
}

export interface StartUp {
  /** About how many the agent loads at the start of a session. */
  tokens: number;
  /** How many fewer with every open proposal accepted, less the questions. Below 0 if they would add some. */
  saved: number;
}

/** The sentences with which a dream ends. */
export function describeFound({ entries, startUp }: { entries: Tally; startUp: StartUp }): string[] {
  const [saved, tokens] = [Math.abs(startUp.saved), startUp.tokens].map(count => count.toLocaleString('en-US'));
  const change = `The proposals would ${startUp.saved > 0 ? `take about ${saved} off` : `add about ${saved} to`} the ${tokens} tokens that load at the start.`;
  return [describeTally(entries) && `Entries: ${describeTally(entries)}.`, startUp.saved !== 0 && change].filter(
    sentence => typeof sentence === 'string' && sentence !== '',
  ) as string[];
}
