import assert from 'node:assert/strict';
import fc from 'fast-check';
import { findPairs } from '../../../src/snapshot/pairs/pairs';
import { loadMemory } from '../../../src/agents/load';
import { sandbox } from '../../support/sandbox';

const LINES = [
  '- The upload limit is 5 MB',
  '- The upload limit is 20 MB',
  '- Invoices are numbered per calendar year',
  '- We number invoices per calendar year',
  '- Refunds reach the card within days',
  '- Refunds appear on the card statement within weeks',
];

describe('findPairs', () => {
  it('gives what a fresh comparison gives, also after an edit', () => {
    const words = fc.shuffledSubarray('invoice refund card upload limit crate till coupon'.split(' '), {
      minLength: 3,
    });
    const note = fc.array(words, { minLength: 1, maxLength: 6 });
    const edits = fc.sample(fc.tuple(fc.constantFrom('a', 'b', 'c'), note), { numRuns: 40, seed: 1 });
    const box = sandbox({ 'memory/MEMORY.md': LINES.join('\n') });
    const checks = edits.map(([name, lines]) => {
      box.write({ [`memory/${name}.md`]: lines.map(line => `- The ${line.join(' ')}\n`).join('') });
      const memory = loadMemory(box.project());
      return { memory, pairs: findPairs(memory) };
    });
    // Nothing is remembered of a copy.
    for (const { memory, pairs } of checks) assert.deepEqual(pairs, findPairs(structuredClone(memory)));
    assert.ok(checks.at(-1).pairs.doubtful.some(({ a, b }) => a.file !== b.file));
  });

  it('leaves close pairs that wording does not settle to a model', () => {
    const { doubtful } = findPairs(loadMemory(sandbox({ 'memory/MEMORY.md': LINES.join('\n') }).project()));
    assert.deepEqual(
      doubtful.map(({ a, b, looksRepeated }) => [a.line, b.line, looksRepeated]),
      [
        [3, 4, true],
        [1, 2, false],
        [5, 6, false],
      ],
    );
  });
});
