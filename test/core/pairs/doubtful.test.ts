import assert from 'node:assert/strict';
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
    const box = sandbox({ 'memory/kept.md': LINES.map(line => `${line} in the shop`).join('\n') });
    for (const lines of [LINES, LINES, LINES.toReversed(), LINES.slice(1)]) {
      const memory = loadMemory(box.write({ 'memory/MEMORY.md': lines.join('\n') }).project());
      const pairs = findPairs(memory);
      // Nothing is remembered of a copy.
      assert.deepEqual(pairs, findPairs(structuredClone(memory)));
      assert.ok(pairs.doubtful.some(({ a, b }) => a.file !== b.file));
    }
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
