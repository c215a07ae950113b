import assert from 'node:assert/strict';
import { findingsOf, flagged, offers } from '../../support/check';
import { sandbox } from '../../support/sandbox';

const [OURS, SPLIT, THEIRS] = [`${'<'.repeat(7)} HEAD`, '='.repeat(7), `${'>'.repeat(7)} main`];
const BOTH = '- Invoices are numbered per calendar year.';
const CONFLICT = [OURS, BOTH, '- The limit is 5 MB.', SPLIT, BOTH, '- The limit is 9 MB.', THEIRS];

describe('merge-conflict', () => {
  for (const lineEnd of ['\n', '\r\n']) {
    it(`is the one finding, and its note is not tidied, with ${JSON.stringify(lineEnd)}`, async () => {
      const box = sandbox({
        'CLAUDE.md': ['# Shop', '', ...CONFLICT, '', '- Be very brief.', '- Be very brief.'].join(lineEnd),
      });
      const found = (await findingsOf(box)).map(({ rule, line, endLine }) => [rule, line, endLine]);
      assert.deepEqual([found, await offers(box)], [[['merge-conflict', 3, 9]], []]);
    });
  }

  it('stays quiet on an example in a code block, and on an underlined heading', async () => {
    const box = sandbox({ 'CLAUDE.md': ['Merging', SPLIT, '', '```', ...CONFLICT, '```'].join('\n') });
    assert.deepEqual(await flagged(box, 'merge-conflict'), []);
  });
});
