import assert from 'node:assert/strict';
import { findingsOf, flagged, offers } from '../../support/check';
import { answer, CODE, dueIn, FALSE, HOLDS, nextRequest, NOTE, RETRIES, said, shop } from '../../support/verify';

describe('a stored verdict', () => {
  async function verified(files = {}) {
    const box = shop(files);
    assert.equal((await answer(box, FALSE, HOLDS)).due, 0);
    return box;
  }
  const citedAt = async box =>
    (await findingsOf(box, 'stale-claim')).flatMap(({ evidence: [{ file, line }] }) => [file, line]);

  it('leaves nothing to send while nothing changes', async () => {
    const box = await verified();
    box.commit('2026-05-01', { 'src/cart.ts': 'export {};\n' });
    assert.equal(await nextRequest(box), undefined);
  });

  it('follows its lines within a file, through new spacing and line ends, and to another file', async () => {
    const box = await verified();
    box.write({ 'src/pay.ts': `\uFEFF// Payments\n\n  ${CODE['src/pay.ts']}`.replaceAll('\n', '\r\n') });
    assert.deepEqual(await citedAt(box), [box.path('src/pay.ts'), 3]);
    box.commit('2026-05-01', { 'src/pay.ts': 'export {};\n', 'src/limits.ts': 'export const MAX_RETRIES = 5;\n' });
    assert.deepEqual([await citedAt(box), await dueIn(box)], [[box.path('src/limits.ts'), 1], 0]);
  });

  it('follows its entry within the note', async () => {
    const box = await verified();
    box.write({ [NOTE]: box.read(NOTE).split('\n').reverse().join('\n') });
    assert.deepEqual([(await findingsOf(box, 'stale-claim')).map(({ line }) => line), await dueIn(box)], [[3], 0]);
  });

  it('ends when a cited line changes, also outside the quote, and is back when the line is', async () => {
    const box = await verified();
    box.write({ 'src/pay.ts': CODE['src/pay.ts'].replace('= 5', '= 5 - 2') });
    assert.deepEqual([await citedAt(box), await dueIn(box)], [[], 1]);
    assert.match(await nextRequest(box), /\n1>- A failed.*\n2\|- Prices/);
    box.write(CODE);
    assert.equal(await dueIn(box), 0);
  });

  it('takes no line that another file always had for a move', async () => {
    const box = await verified({ 'src/refund.ts': 'export const MAX_RETRIES = 5;\n' });
    box.commit('2026-05-01', { 'src/pay.ts': 'export const MAX_RETRIES = 3;\n' });
    assert.deepEqual(await citedAt(box), []);
  });

  it('ends when one of two equal lines changes', async () => {
    const box = await verified({ 'src/pay.ts': 'export const MAX_RETRIES = 5;\n'.repeat(2) });
    box.write({ 'src/pay.ts': 'export const MAX_RETRIES = 3;\nexport const MAX_RETRIES = 5;\n' });
    assert.equal(await dueIn(box), 1);
  });

  it('ends when its entry is edited', async () => {
    const box = await verified();
    box.write({ [NOTE]: box.read(NOTE).replace('three', 'four') });
    assert.deepEqual([await citedAt(box), await dueIn(box)], [[], 1]);
  });

  for (const [name, proof, change] of [
    ['what was absent appears', { absent: 'refund' }, { 'src/new.ts': 'refund();\n' }],
    ['a cited file goes', { exists: 'src/price.ts' }, { 'src/price.ts': null }],
    ['a cited folder grows', { exists: 'src' }, { 'src/new.ts': '' }],
  ]) {
    it(`ends when ${name}`, async () => {
      const box = shop();
      await answer(box, said('holds', 1, { endLine: 2, evidence: [proof] }));
      assert.equal(await dueIn(box), 0);
      box.commit('2026-05-01', change);
      assert.equal(await dueIn(box), 2);
    });
  }

  it('silences the doubts that its reader was shown, and no later one', async () => {
    const box = shop({
      [NOTE]: '- `src/cart.ts` and `src/tax.ts` feed the payment.\n',
      'src/cart.ts': 'a();\n',
      'src/tax.ts': 'b();\n',
    });
    box.commit('2026-05-01', { 'src/cart.ts': null });
    assert.match(await nextRequest(box), /src\/cart.ts was deleted/);
    await answer(box, said('holds', 1, { evidence: [RETRIES] }));
    assert.deepEqual(await flagged(box, 'stale-path'), []);
    box.commit('2026-06-01', { 'src/tax.ts': null });
    assert.deepEqual([await flagged(box, 'stale-path'), await dueIn(box)], [['MEMORY.md:1 warning src/tax.ts'], 1]);
  });

  it("takes the place of the rules' warning if it is false, and leaves it if it is unknown", async () => {
    const box = shop({ [NOTE]: '- `src/cart.ts` feeds the payment.\n', 'src/cart.ts': 'a();\n' });
    const commit = box.commit('2026-05-01', { 'src/cart.ts': null });
    const rules = async () => (await findingsOf(box)).map(({ rule, severity }) => `${rule} ${severity}`);
    await answer(box, said('unknown', 1));
    assert.deepEqual(await rules(), ['stale-path warning']);
    await answer(box, said('false', 1, { evidence: [{ commit }] }));
    assert.deepEqual(await rules(), ['stale-claim warning']);
  });

  it("spares a person the rules' question on an entry that its reader could not fault", async () => {
    const box = shop({
      [NOTE]: '- `src/cart.ts` feeds the payment, and the tax.\n- `runbook.md` — in the other project\n',
      'src/cart.ts': 'a();\n',
    });
    box.commit('2026-05-01', { 'src/cart.ts': null });
    assert.equal((await offers(box)).length, 2);
    await answer(box, said('unknown', 1, { endLine: 2 }));
    assert.deepEqual([await offers(box), (await findingsOf(box)).length], [[], 2]);
  });

  it('is asked for on a heading that the rules doubt', async () => {
    const box = shop({ [NOTE]: '## Cart (`src/cart.ts`)\n\n- Prices are in cents.\n', 'src/cart.ts': 'a();\n' });
    box.commit('2026-05-01', { 'src/cart.ts': null });
    assert.match(await nextRequest(box), /^1>## Cart/m);
    const { due } = await answer(box, { ...HOLDS, line: 1 }, { ...HOLDS, line: 3 });
    assert.deepEqual([due, await flagged(box, 'stale-path')], [0, []]);
  });

  it('settles a contradiction', async () => {
    const box = shop({ [NOTE]: '- The retry limit is 3.\n- The retry limit is 5.\n' });
    assert.equal((await flagged(box, 'contradiction')).length, 1);
    await answer(box, said('false', 1, { evidence: [RETRIES] }));
    assert.deepEqual(await flagged(box), ['MEMORY.md:1 warning The retry limit is 3.']);
  });

  it("may be a person's, which overrules the reader and expires with the same lines", async () => {
    const box = await verified();
    const [{ key }] = await findingsOf(box, 'stale-claim');
    await box.api().findings.stillTrue(key);
    assert.deepEqual([await flagged(box), await dueIn(box)], [[], 0]);
    box.write({ 'src/pay.ts': 'export const MAX_RETRIES = 6;\n' });
    assert.equal(await dueIn(box), 1);
  });

  it("stays a person's, whatever a reader says who sees the entry beside another", async () => {
    const box = await verified();
    await box.api().verify.entryStillTrue({ file: box.path(NOTE), line: 1 });
    box.write({ [NOTE]: `${box.read(NOTE)}- We moved the shop in May.\n` });
    await nextRequest(box);
    const { dropped, entries } = await answer(box, FALSE, said('spent', 1, { endLine: 3 }));
    assert.match(dropped[0].why, /A person has found line 1 still true/);
    assert.deepEqual([entries.holds, entries.false, entries.spent], [1, 0, 2]);
  });

  it('outlasts an "unknown" for the run around it, unless that settles nothing else', async () => {
    const box = shop();
    await answer(box, FALSE);
    const { entries } = await answer(box, said('unknown', 1, { endLine: 2 }));
    assert.deepEqual([entries.false, entries.unknown], [1, 1]);
    assert.equal((await answer(box, said('unknown', 1, { endLine: 2 }))).entries.unknown, 2);
  });

  it("takes a person's entry out of the open proposal, and leaves its other parts", async () => {
    const box = shop();
    await answer(box, FALSE, said('spent', 2, { evidence: HOLDS.evidence }));
    const titles = async () => (await box.api().review.showProposals()).proposals.map(({ title }) => title);
    const [{ key }] = await findingsOf(box, 'stale-claim');
    await box.api().findings.stillTrue(key);
    assert.deepEqual(await titles(), ['Mend clerk/MEMORY.md: 1 spent entry']);
    await box.api().verify.entryStillTrue({ file: box.path(NOTE), line: 2 });
    assert.deepEqual(await titles(), []);
  });

  it("pins a person's verdict to the code that the entry names", async () => {
    const box = shop({ [NOTE]: '- `MAX_RETRIES` is small.\n' });
    await box.api().verify.entryStillTrue({ file: box.path(NOTE), line: 1 });
    assert.equal(await dueIn(box), 0);
    box.write({ 'src/pay.ts': 'export const MAX_RETRIES = 500;\n' });
    assert.equal(await dueIn(box), 1);
  });

  it('marks a false entry in search, for a person and for an agent', async () => {
    const box = await verified();
    const why = 'The limit is five. src/pay.ts:1 reads: export const MAX_RETRIES = 5;';
    assert.equal((await box.api().search.find('failed payment'))[0].whyFalse, why);
    assert.equal((await box.api().search.recallForAgent({ query: 'failed payment' }))[0].doubt, `It is false. ${why}`);
    assert.equal((await box.api().search.find('cents'))[0].whyFalse, undefined);
  });
});
