import assert from 'node:assert/strict';
import { range } from '../../../src/base/collections';
import { findingsOf, flagged } from '../../support/check';
import { sandbox } from '../../support/sandbox';

const items = count =>
  range(1, count)
    .map(n => `- Shelf ${n}\n`)
    .join('');

describe('index-over-budget', () => {
  it('marks the first lost line of the real file and names what is lost', async () => {
    const [finding] = await findingsOf(
      sandbox({ 'memory/MEMORY.md': `---\nname: index\n---\n${items(202)}` }),
      'index-over-budget',
    );
    assert.deepEqual([finding.severity, finding.line, finding.endLine], ['error', 204, 205]);
    assert.deepEqual(
      finding.evidence.map(({ quote }) => quote),
      ['Shelf 201', 'Shelf 202'],
    );
  });

  it('does not count a comment that never loads', async () => {
    assert.deepEqual(
      await flagged(sandbox({ 'memory/MEMORY.md': `<!--\nnote\n-->\n${items(200)}` }), 'index-over-budget'),
      [],
    );
  });
});
