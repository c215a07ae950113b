import assert from 'node:assert/strict';
import { findingsOf, flagged } from '../../support/check';
import { answer, FALSE, HOLDS, NOTE, RETRIES, said, shop } from '../../support/verify';

describe('stale-claim', () => {
  it('gives the reason, the line that disproves the entry, and the new words', async () => {
    const box = shop();
    await answer(box, FALSE, HOLDS);
    const [{ message, evidence, replacement }, other] = await findingsOf(box, 'stale-claim');
    assert.equal(message, 'The limit is five. src/pay.ts:1 reads: export const MAX_RETRIES = 5;');
    assert.deepEqual([evidence[0].file, evidence[0].line, other], [box.path('src/pay.ts'), 1, undefined]);
    assert.equal(replacement, `- ${FALSE.rewrite}`);
  });

  it('is quiet about what a rewrite of several entries keeps', async () => {
    const box = shop({ [NOTE]: '## Pay\n\n- Wait.\n- Try 3 times.\n' });
    await answer(
      box,
      said('false', 1, { endLine: 4, evidence: [RETRIES], rewrite: '## Pay\n\n- Wait.\n- Try 5 times.' }),
    );
    assert.deepEqual(await flagged(box, 'stale-claim'), ['MEMORY.md:4 warning Try 3 times.']);
  });

  it('is one warning for an entry with what is nested in it, and an info for the heading above', async () => {
    const box = shop({
      [NOTE]: '## No retries\n\n- Missing:\n  - a limit\n- Never retried.\n\n## 3 tries\n\n- Wait.\n',
    });
    const wrong = (line, fields) => said('false', line, { evidence: [RETRIES], ...fields });
    await answer(box, wrong(1, { rewrite: 'Retries' }), wrong(3, { endLine: 5 }), wrong(7, { rewrite: '5 tries' }));
    assert.deepEqual(
      (await findingsOf(box, 'stale-claim')).map(({ line, endLine, severity }) => `${line}-${endLine} ${severity}`),
      ['1-1 info', '3-4 warning', '5-5 warning', '7-7 warning'],
    );
  });

  it('is quiet without a verdict', async () => assert.deepEqual(await flagged(shop(), 'stale-claim'), []));
});
