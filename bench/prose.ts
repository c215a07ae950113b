import fc from 'fast-check';

const VOCABULARY = 8000;

const spell = (rank: number): string => [...String(rank)].map(digit => `${'bdfgklmnpt'[Number(digit)]}o`).join('');

/** The same sentences in every run. Words are drawn as in prose: a few are in many sentences, and most in few. */
export function sentences(count: number, minLength: number, maxLength: number): string[] {
  return fc
    .sample(fc.noBias(fc.array(fc.nat(9999), { minLength, maxLength })), { numRuns: count, seed: 1 })
    .map(drawn => drawn.map(at => spell(Math.floor(VOCABULARY ** (at / 10_000)))).join(' '));
}
