import assert from 'node:assert/strict';
import path from 'node:path';
import { checkProject } from '../../../src/checks/check';
import { isProblem } from '../../../src/checks/rule';
import { queueRenames } from '../../../src/dream/renames';
import { planQuickFix } from '../../../src/dream/tidy';
import { loadMemory } from '../../../src/memory/load';
import { aged, CLIENT, indexAfter } from '../../support/anchors';
import { applyChanges, draftsOf, findingsOf } from '../../support/check';

const MOVE = { 'src/api.ts': null, 'src/http/client.ts': CLIENT };
const DROP = { 'src/coupons.ts': null };
const KEPT = '- Be brief.\n';

describe('proposals for moved code', () => {
  it('rewrites every mention, across notes, in one mechanical proposal', async () => {
    const box = aged(
      {
        'memory/MEMORY.md': '- [Calls](calls.md) — `src/api.ts`, or api.ts\n',
        'memory/calls.md': 'See [`src/api.ts`](src/api.ts#L2).\n',
      },
      MOVE,
    );
    const [{ title, bulk }] = await draftsOf(box, 'move-anchor');
    assert.deepEqual([title, bulk], ['src/api.ts → src/http/client.ts', true]);
    assert.equal(await indexAfter(box, 'move-anchor'), '- [Calls](calls.md) — `src/http/client.ts`, or client.ts');
    assert.equal(box.read('memory/calls.md'), 'See [`src/http/client.ts`](src/http/client.ts#L2).\n');
  });

  it('keeps a link relative to its note', async () => {
    const box = aged({}, MOVE, { '.claude/rules/http.md': 'Use [the client](../../src/api.ts).\n' });
    applyChanges(box, (await draftsOf(box, 'move-anchor'))[0].changes);
    assert.equal(box.read('.claude/rules/http.md'), 'Use [the client](../../src/http/client.ts).\n');
  });

  it('sets apart the lines that a removal edits too', async () => {
    const box = aged('- Calls: `src/api.ts`.\n- `src/api.ts` asks `src/coupons.ts`.', { ...MOVE, ...DROP });
    const lines = (await draftsOf(box, 'move-anchor')).map(({ changes }) => changes.map(({ line }) => line));
    assert.deepEqual(lines, [[1], [2]]);
  });

  it('queues a rename made in the editor, for the mentions that it breaks', async () => {
    const box = aged('- `web/api.ts`, `api.ts`, `web/` and `src/cart.ts`.', {
      'src/api.ts': null,
      'web/api.ts': CLIENT,
    });
    box.write({ web: null, 'site/api.ts': CLIENT });
    const { proposals } = await queueRenames(box.project(), [{ from: box.path('web'), to: box.path('site') }]);
    assert.deepEqual(
      proposals.map(({ bulk }) => bulk),
      [true],
    );
    assert.ok(proposals[0].files[0].diff.includes('+- `site/api.ts`, `api.ts`, `site/` and `src/cart.ts`.'));
  });
});

describe('proposals for deleted code', () => {
  const GONE = '(removed 2026-03-10)';
  for (const [before, after] of [
    ['- Discounts are applied by `applyCoupon()` in `src/coupons.ts`.', ''],
    ['- The part of the shop that takes something off the price for returning customers (`src/coupons.ts`)', ''],
    ['- Money: `src/cart.ts`, `src/coupons.ts` and `src/api.ts`.', '- Money: `src/cart.ts` and `src/api.ts`.'],
    ['- Round once (see `src/coupons.ts`).', '- Round once.'],
    ['- Round once (to cents, see `src/coupons.ts`).', '- Round once (to cents).'],
    ['- `cartTotal()` → `applyCoupon()` (on checkout)', ''],
    [
      '- `cartTotal()` leans on src/coupons.ts and applyCoupon alone.',
      '- `cartTotal()` leans on src/coupons.ts and applyCoupon (these 2 removed 2026-03-10) alone.',
    ],
    ['- Round once; see `src/coupons.ts`.', '- Round once.'],
    ['- Totals are in\n  `src/cart.ts`. Discounts are in `src/coupons.ts`.', '- Totals are in\n  `src/cart.ts`.'],
    ['- Round down, as in `src/coupons.ts`.', `- Round down, as in \`src/coupons.ts\` ${GONE}.`],
    [
      '- `cartTotal()` calls `applyCoupon()` (twice).',
      '- `cartTotal()` calls `applyCoupon()` (removed 2026-03-10; twice).',
    ],
    [
      '- `cartTotal()` needs `x = applyCoupon(y)`.',
      '- `cartTotal()` needs `x = applyCoupon(y)` (`applyCoupon` removed 2026-03-10).',
    ],
    ['\n```\nsrc/cart.ts     # totals\nsrc/coupons.ts  # discounts\n```', '\n```\nsrc/cart.ts     # totals\n```'],
  ]) {
    it(`turns ${JSON.stringify(before)} into ${JSON.stringify(after)}`, async () => {
      const box = aged(KEPT + before, DROP);
      assert.equal(await indexAfter(box, 'drop-anchor'), (KEPT + after).trimEnd());
      assert.deepEqual((await findingsOf(box)).filter(isProblem), []);
    });
  }

  it('marks a file that was renamed and then deleted with the day of its deletion', async () => {
    const box = aged('- Retry, as in `src/api.ts`.', MOVE);
    box.commit('2026-05-01', { 'src/http': null });
    assert.equal(await indexAfter(box, 'drop-anchor'), '- Retry, as in `src/api.ts` (removed 2026-05-01).');
  });

  it("keeps the user's correction, and an index line", async () => {
    const note = '---\ntype: feedback\n---\n\nAsk before touching `src/coupons.ts`.\n';
    const box = aged({ 'memory/MEMORY.md': '- [Ask](ask.md) — mind `src/coupons.ts`\n', 'memory/ask.md': note }, DROP);
    assert.equal(await indexAfter(box, 'drop-anchor'), `- [Ask](ask.md) — mind \`src/coupons.ts\` ${GONE}`);
    assert.equal(box.read('memory/ask.md'), note.replace('ts`', `ts\` ${GONE}`));
  });

  it('archives a note that is mostly outdated in one proposal, with its index line', async () => {
    const note =
      '- Discounts are in `src/coupons.ts`.\n- `applyCoupon()` takes cents.\n- `applyCoupon()` rounds.\n- Ten percent.\n';
    const box = aged(
      { 'memory/MEMORY.md': `${KEPT}- [Deals](deals.md) — \`applyCoupon()\`\n`, 'memory/deals.md': note },
      DROP,
    );
    assert.deepEqual(
      (await draftsOf(box)).map(({ kind }) => kind),
      ['archive-stale'],
    );
    assert.equal(await indexAfter(box, 'archive-stale'), KEPT.trim());
    assert.equal(box.exists('memory/deals.md'), false);
  });

  it('archives a section whose heading names what is gone', async () => {
    const box = aged(`## Style\n${KEPT}\n## Discounts (\`src/coupons.ts\`)\n- Ten percent.`, DROP);
    assert.equal(await indexAfter(box, 'archive-stale'), `## Style\n${KEPT.trim()}`);
  });

  it('holds removals back in memory that two projects share', async () => {
    const box = aged('- Discounts are in `src/coupons.ts`.', DROP);
    const memory = loadMemory(box.project());
    const check = await checkProject(box.project(), {
      ...memory,
      stores: memory.stores.map(store => ({ ...store, shared: true })),
    });
    const [finding] = check.findings;
    assert.deepEqual(
      [path.basename(finding.file), finding.rule, finding.severity],
      ['MEMORY.md', 'stale-path', 'hint'],
    );
    assert.deepEqual(planQuickFix(check, finding), []);
  });
});
