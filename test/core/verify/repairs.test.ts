import assert from 'node:assert/strict';
import { flagged, offers } from '../../support/check';
import { acceptAll, answer, CENTS, dueIn, FALSE, HOLDS, NOTE, RETRIES, said, shop, topic } from '../../support/verify';

const wrong = (line, fields = {}) => said('false', line, { evidence: [RETRIES], ...fields });
const PLAN = topic('plan.md');

async function mended(text, ...verdicts) {
  const box = shop({ [NOTE]: text });
  assert.deepEqual((await answer(box, ...verdicts)).dropped, []);
  assert.deepEqual((await acceptAll(box)).failed, []);
  return box.read(NOTE);
}

describe("a reader's repairs", () => {
  const forms = {
    'a nested item, without its marker': [
      '- Pay\n  * Tried 3 times.\n',
      2,
      'Tried 5 times.',
      '- Pay\n  * Tried 5 times.\n',
    ],
    'a nested item, with another marker': [
      '- Pay\n  * Tried 3 times.\n',
      2,
      '- Tried 5 times.',
      '- Pay\n  * Tried 5 times.\n',
    ],
    'an item of two lines': ['1. Tried\n   3 times.\n', 2, 'Tried\n5 times.', '1. Tried\n   5 times.\n'],
    'an item with its own indentation': [
      '- Pay\n  - Tried\n    3 times.\n',
      2,
      '  - Tried\n    5 times.',
      '- Pay\n  - Tried\n    5 times.\n',
    ],
    'a quote': ['> Tried\n> 3 times.\n', 1, 'Tried\n5 times.', '> Tried\n> 5 times.\n'],
    'a row': ['| a | b |\n| - | - |\n| tries | 3 |\n', 3, 'tries | 5', '| a | b |\n| - | - |\n| tries | 5 |\n'],
    'a code block': ['```ts\nMAX_RETRIES = 3\n```\n', 2, 'MAX_RETRIES = 5', '```ts\nMAX_RETRIES = 5\n```\n'],
    'one line of a code block': [
      '```ts\na = 1\nMAX_RETRIES = 3\n```\n',
      3,
      'MAX_RETRIES = 5',
      '```ts\na = 1\nMAX_RETRIES = 5\n```\n',
    ],
    'a whole code block': ['```ts\na = 1\nb = 3\n```\n', 3, 'a = 1\nb = 5', '```ts\na = 1\nb = 5\n```\n'],
    'a heading': ['## 3 tries\n\nWait.\n', 1, '5 tries', '## 5 tries\n\nWait.\n'],
    'a description': [
      '---\ndescription: 3 tries\n---\nWait.\n',
      2,
      'tries: 5',
      "---\ndescription: 'tries: 5'\n---\nWait.\n",
    ],
    'a file with a BOM and CRLF': [
      '\uFEFF- Tried 3 times.\r\n- Wait.\r\n',
      1,
      'Tried 5 times.',
      '\uFEFF- Tried 5 times.\r\n- Wait.\r\n',
    ],
  };
  for (const [name, [text, line, rewrite, expected]] of Object.entries(forms))
    it(`reword ${name}`, async () => assert.equal(await mended(text, wrong(line, { rewrite })), expected));

  it('mend each wrong line of a code block, whatever is said of its other lines', async () => {
    const verdicts = [wrong(5, { rewrite: 'c = 5' }), wrong(2, { rewrite: 'a = 5' }), wrong(4), { ...HOLDS, line: 3 }];
    assert.equal(
      await mended('```\na = 3\nb = 1\nold = 3\nc = 3\nd = 1\n```\n', ...verdicts),
      '```\na = 5\nb = 1\nc = 5\nd = 1\n```\n',
    );
  });

  it('keep a label while any item under it stays', async () => {
    assert.equal(
      await mended('**To do**\n\n- Plan one.\n- Mind the cents.\n', said('spent', 1), said('spent', 3)),
      '**To do**\n\n- Mind the cents.\n',
    );
  });

  it('take an emptied label along, whatever label follows it', async () => {
    const text = 'Shop.\n\n**Bugs:**\n\n- Bug one.\n\n**Ideas:**\n\n- Idea one.\n';
    const expected = 'Shop.\n\n**Ideas:**\n\n- Idea one.\n';
    assert.equal(await mended(text, said('spent', 3, { endLine: 5 })), expected);
    assert.equal(await mended(text, said('spent', 5)), expected);
  });

  it('archive one of several paragraphs that each open with a label', async () => {
    const text = 'Shop.\n\n**First bug**\nIt was slow.\n\n**Second bug**\nIt is late.\n';
    assert.equal(await mended(text, wrong(3)), 'Shop.\n\n**Second bug**\nIt is late.\n');
  });

  it('keep a lesson that the reader has kept, though it follows what goes', async () => {
    const text = 'We had a review.\n\n- Finding one.\n\n**How to apply:** test both bounds.\n';
    assert.equal(
      await mended(text, said('spent', 3), said('unknown', 5)),
      'We had a review.\n\n**How to apply:** test both bounds.\n',
    );
    assert.equal(await mended(text, said('spent', 3)), 'We had a review.\n');
  });

  it('ask about the only fact above a reason that stays', async () => {
    const box = shop({ [NOTE]: 'Tried 3 times.\n\n**Why:** the bank drops calls.\n' });
    await answer(box, wrong(1), said('unknown', 3));
    assert.match((await offers(box)).join(), /^ask-false\?[^,]*$/);
  });

  it('are one proposal for a note, never in bulk, and an accepted rewrite holds', async () => {
    const box = shop();
    await answer(box, FALSE, said('spent', 2));
    assert.deepEqual(await offers(box), ['mend-note']);
    assert.deepEqual((await box.api().review.acceptAllMechanical()).done, []);
    await acceptAll(box);
    assert.equal(box.read(NOTE), '- A failed payment is tried five times, since the bank drops calls.\n');
    assert.deepEqual([await flagged(box), await dueIn(box)], [[], 0]);
    await box.api().review.undo();
    assert.equal((await flagged(box, 'stale-claim')).length, 1);
  });

  it('number a reworded step anew, and take an emptied heading along', async () => {
    const text = '## Done\n\n- Moved the cart.\n\n## Steps\n\n1. Ask.\n2. Try 3 times.\n3. Stop.\n';
    const after = await mended(text, said('spent', 3), said('spent', 7), wrong(8, { rewrite: '2. Try 5 times.' }));
    assert.equal(after, '## Steps\n\n1. Try 5 times.\n2. Stop.\n');
  });

  it('cut a section down to what is still true', async () => {
    const text = '## Plan\n\n- Add retries.\n- The bank drops calls.\n\n## Prices\n\n- In cents.\n';
    const after = await mended(text, said('spent', 1, { endLine: 4, rewrite: '## Payments\n\nThe bank drops calls.' }));
    assert.equal(after, '## Payments\n\nThe bank drops calls.\n\n## Prices\n\n- In cents.\n');
  });

  const withPlan = () =>
    shop({
      [NOTE]: '- [Plan](plan.md) — retries are missing\n- Prices are in cents.\n',
      [PLAN]:
        '---\nname: plan\ndescription: Add retries\n---\n# Plan\n\nRetries are missing.\n\n**Why:** the bank drops calls.\n',
    });

  it('archive a spent note with its index line', async () => {
    const box = withPlan();
    const { proposals } = await answer(box, said('spent', 1, { file: PLAN, endLine: 9 }), wrong(1));
    assert.deepEqual(
      proposals.map(({ title }) => title),
      ['Archive plan.md as a whole'],
    );
    await acceptAll(box);
    assert.deepEqual([box.exists(PLAN), box.read(NOTE)], [false, '- Prices are in cents.\n']);
  });

  it('renew an index line together with its note', async () => {
    const box = withPlan();
    const { proposals } = await answer(
      box,
      wrong(7, { file: PLAN, rewrite: 'There are 5 retries.' }),
      wrong(1, { rewrite: '[Plan](plan.md) — there are 5 retries' }),
    );
    assert.deepEqual(
      proposals.map(({ files }) => files.length),
      [2],
    );
  });

  it('renew an index line that its note has outgrown', async () => {
    const evidence = [{ file: PLAN, quote: 'the bank drops calls' }];
    const box = withPlan();
    await answer(box, wrong(1, { evidence, rewrite: '[Plan](plan.md) — the bank drops calls' }));
    await acceptAll(box);
    assert.match(box.read(NOTE), /^- \[Plan\]\(plan.md\) — the bank drops calls\n/);
  });

  it('ask where archiving would take along what holds, or strand a list or a note', async () => {
    for (const text of [
      '- Tried 3 times.\n  - Prices are in cents.\n',
      'Tried 3 times, as follows:\n- Prices are in cents.\n',
    ]) {
      const box = shop({ [NOTE]: text });
      await answer(box, wrong(1), HOLDS);
      assert.match((await offers(box)).join(), /^ask-false\? [a-z ]*leave$/);
    }
    const box = withPlan();
    await answer(box, wrong(1));
    assert.deepEqual(await offers(box), ['ask-false? leave']);
  });

  it('leave a pinned entry alone', async () => {
    const text = '- Tried 3 times. <!-- pinned -->\n- Moved the cart.\n';
    assert.equal(await mended(text, wrong(1), said('spent', 2)), '- Tried 3 times. <!-- pinned -->\n');
  });

  it('take out a repeat, but never both of a pair', async () => {
    const text = '- Amounts are whole cents.\n- Prices are in cents.\n';
    const repeats = (line, quote) => said('repeats', line, { evidence: [{ file: NOTE, quote }] });
    assert.equal(await mended(text, repeats(1, 'Prices are in cents')), '- Prices are in cents.\n');
    assert.equal(await mended(text, repeats(1, 'Prices are in cents'), repeats(2, 'whole cents')), text);
  });

  it('can be taken in part, and the rest stays open', async () => {
    const box = shop({ [NOTE]: '1. Moved the cart.\n2. Moved the tax.\n3. Try 3 times.\n' });
    const { proposals } = await answer(box, said('spent', 1), said('spent', 2), wrong(3, { rewrite: 'Try 5 times.' }));
    assert.deepEqual(
      proposals[0].parts.map(({ label }) => label),
      ['Archive line 1. Spent: So it is.', 'Archive line 2. Spent: So it is.', 'Reword line 3. False: So it is.'],
    );
    await assert.rejects(box.api().review.acceptParts(proposals[0].id, [4]), /has no part 4/);
    assert.equal((await box.api().review.acceptParts(proposals[0].id, [1])).open, 1);
    assert.equal(box.read(NOTE), '1. Moved the tax.\n2. Try 3 times.\n');
    await acceptAll(box);
    assert.equal(box.read(NOTE), '1. Try 5 times.\n');
  });

  it('leave no empty note behind when they are taken part by part', async () => {
    const box = shop({
      [NOTE]: '- [Plan](plan.md)\n- Be brief.\n',
      [PLAN]: '# Plan\n\n- Move the cart.\n- Move the tax.\n',
    });
    const { proposals } = await answer(box, ...[3, 4].map(line => said('spent', line, { file: PLAN })));
    assert.equal((await box.api().review.acceptParts(proposals[0].id, [1])).open, 1);
    await acceptAll(box);
    assert.deepEqual([box.exists(PLAN), box.read(NOTE)], [false, '- Be brief.\n']);
  });

  it('stay rejected when the note gets a further verdict, until the rejection is undone', async () => {
    const box = shop();
    const [{ id }] = (await answer(box, FALSE)).proposals;
    await box.api().review.reject([id]);
    const titlesAfter = async (...verdicts) => (await answer(box, ...verdicts)).proposals.map(({ title }) => title);
    assert.deepEqual(await titlesAfter(said('spent', 2)), ['Mend clerk/MEMORY.md: 1 spent entry']);
    await box.api().review.undo(id);
    assert.deepEqual(await titlesAfter(), ['Mend clerk/MEMORY.md: 1 false entry, 1 spent entry']);
  });

  it('are listed as outdated while their evidence is gone, in both faces', async () => {
    const box = shop();
    await answer(box, FALSE, HOLDS);
    const { review, overview } = box.api();
    const listed = async () => {
      await overview.readOverview({ saved: [], onlyInEditor: false, sameFiles: false });
      const [shown, summary] = [await review.showProposals(), await review.summarizeQueue()];
      const { proposal } = await review.nextProposal();
      return [...shown.proposals, ...summary.proposals, proposal].map(({ outdated }) => outdated);
    };
    box.write({ 'src/pay.ts': 'export const MAX_RETRIES = 3;\n' });
    assert.deepEqual(await listed(), Array(3).fill('Its evidence no longer holds.'));
    box.git(['checkout', 'src/pay.ts']);
    assert.deepEqual(await listed(), Array(3).fill(undefined));
  });

  it('are withdrawn when their evidence has changed by the accept', async () => {
    const box = shop();
    await answer(box, FALSE, { ...HOLDS, evidence: [CENTS] });
    const before = box.read(NOTE);
    box.write({ 'src/pay.ts': 'export const MAX_RETRIES = 3;\n' });
    assert.match((await acceptAll(box)).failed[0].why, /evidence no longer holds/);
    assert.equal(box.read(NOTE), before);
  });
});
