import assert from 'node:assert/strict';
import fc from 'fast-check';
import { holdsWord, wordFinder } from '../../../src/repo/words';

const WANTED = ['cart', 'cartTotal', 'x', 'fn'];
const pieces = fc.array(fc.constantFrom(...WANTED, 'Total', '_', '1', ' ', '\n', '.', 'é'), { maxLength: 12 });

describe('wordFinder', () => {
  it('finds whole words, and tells which follow a marker, as a split into words does', () => {
    const property = fc.property(pieces, parts => {
      const words = parts.join('').match(/\w+/g) ?? [];
      const isMarked = word => words.some((each, at) => each === word && words[at - 1] === 'fn');
      const expected = words.filter(word => WANTED.includes(word)).map(word => [word, isMarked(word)]);
      assert.deepEqual(wordFinder(WANTED, ['fn'])(Buffer.from(parts.join(''))), new Map(expected));
    });
    fc.assert(property, { seed: 1, numRuns: 1000 });
  });
});

describe('holdsWord', () => {
  it('finds a whole word, as a split into words does', () => {
    const property = fc.property(pieces, fc.constantFrom(...WANTED), (parts, word) => {
      const text = parts.join('');
      assert.equal(holdsWord(Buffer.from(text), word), text.split(/\W/).includes(word));
    });
    fc.assert(property, { seed: 1, numRuns: 1000 });
  });
});
