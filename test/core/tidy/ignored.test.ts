import assert from 'node:assert/strict';
import path from 'node:path';
import { possibleChanges } from '../../../src/edits/draft';
import { draftsOf } from '../../support/check';
import { sandbox } from '../../support/sandbox';

const FACT = 'Invoices are numbered per calendar year.';
const STORE = '.claude/memory';

describe('a note that the project file ignores', () => {
  it('is left alone by tidy, which still mends the others', async () => {
    const box = sandbox();
    box.commit('2026-01-05', {
      [`${STORE}/MEMORY.md`]: `- ${FACT}\n- [Billing](billing.md)\n- [Scratch](scratch.md)\n`,
      [`${STORE}/billing.md`]: `- ${FACT}\n- ${FACT}\n`,
      [`${STORE}/scratch.md`]: `- Staging is down.\n- ${FACT}\n- ${FACT}\n`,
    });
    const kindsTouching = async name =>
      (await draftsOf(box))
        .filter(draft => possibleChanges(draft).some(({ file }) => path.basename(file) === name))
        .map(({ kind }) => kind);

    assert.deepEqual(await kindsTouching('scratch.md'), ['drop-duplicate', 'set-expiry']);
    box.write({ '.nightjar.json': '{ "ignore": ["scratch.md"] }' });
    assert.deepEqual(await kindsTouching('scratch.md'), []);
    assert.deepEqual(await kindsTouching('billing.md'), ['drop-duplicate']);
  });
});
