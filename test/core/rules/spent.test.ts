import assert from 'node:assert/strict';
import { findingsOf } from '../../support/check';
import { answer, HOLDS, NOTE, said, shop } from '../../support/verify';

describe('spent', () => {
  it('is one info for each run of entries, and quiet about one among them that holds', async () => {
    const box = shop({ [NOTE]: '- Moved the cart.\n- Prices are in cents.\n- Moved the tax.\n- Added tests.\n' });
    await answer(box, HOLDS, said('spent', 1, { endLine: 4 }));
    const found = await findingsOf(box, 'spent');
    assert.deepEqual(
      found.map(({ line, endLine, severity }) => `${line}-${endLine} ${severity}`),
      ['1-1 info', '3-4 info'],
    );
  });
});
