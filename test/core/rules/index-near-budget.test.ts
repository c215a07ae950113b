import assert from 'node:assert/strict';
import { findingsOf } from '../../support/check';
import { sandbox } from '../../support/sandbox';

const messages = async index =>
  (await findingsOf(sandbox({ 'memory/MEMORY.md': index }), 'index-near-budget')).map(({ message }) => message);

describe('index-near-budget', () => {
  it('gives the room left on both limits before either is hit', async () => {
    assert.match((await messages('- a\n'.repeat(180)))[0], /room for 20 lines and 24281 characters/);
    assert.match((await messages('記'.repeat(23_000)))[0], /room for 199 lines and 2000 characters/);
  });

  it('is quiet below nine tenths and once the budget is broken', async () => {
    assert.deepEqual([await messages('- a\n'.repeat(179)), await messages('- a\n'.repeat(201))], [[], []]);
  });
});
