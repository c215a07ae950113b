import assert from 'node:assert/strict';
import fs from 'node:fs';
import fc from 'fast-check';
import { gatherAnchors } from '../../../src/anchors/gather';
import { gatherWrittenAt } from '../../../src/anchors/written';
import { loadMemory } from '../../../src/agents/load';
import { openRepo } from '../../../src/repo/open';
import { aged, CART, CLIENT, COUPONS } from '../../support/anchors';

const FILES = ['src/cart.ts', 'src/coupons.ts', 'src/api.ts', 'lib/api.ts'];
const CONTENTS = [
  CART,
  COUPONS,
  CLIENT,
  COUPONS.replace('Coupon', 'Rebate'),
  `${'run();\n'.repeat(9)}${CART}`,
  '// cartTotal\n',
  null,
];
const LINES = [
  '`cartTotal()` in `src/cart.ts`',
  '`applyCoupon()`',
  '`src/api.ts`',
  '`src/cart.ts:3`',
  '`fetchTwice()`',
  '`applyRebate`',
];

const step = fc.record({
  action: fc.constantFrom('edit', 'commit', 'commit', 'checkout', 'amend', 'note'),
  file: fc.constantFrom(...FILES),
  content: fc.constantFrom(...CONTENTS),
  lines: fc.subarray(LINES, { minLength: 3 }),
});

async function anchorsWith(project) {
  const [repo, memory] = [await openRepo(project), loadMemory(project)];
  const writtenAt = await gatherWrittenAt(
    repo,
    memory.stores.flatMap(({ notes }) => notes),
  );
  return JSON.parse(JSON.stringify((await gatherAnchors(repo, memory, writtenAt).all).anchors));
}

function take(box, { action, file, content, lines }, day) {
  if (action === 'note') box.write({ 'memory/MEMORY.md': lines.map(line => `- ${line}\n`).join('') }, '2026-02-10');
  else if (action === 'checkout') box.git(['checkout', '-qf', box.git(['rev-list', '-2', 'HEAD']).split('\n').at(-1)]);
  else if (content !== null || box.exists(file)) box.write({ [file]: content });
  if (action === 'commit') box.commit(day);
  if (action === 'amend') box.git(['commit', '-qa', '--amend', '--allow-empty', '-m', day], `${day}T12:00:00Z`);
}

describe('the cache of anchors', () => {
  it('gives what a fresh check gives, after any edit, commit, checkout or rewrite of history', async () => {
    const states = new Set();
    const property = fc.asyncProperty(fc.array(step, { minLength: 6, maxLength: 6 }), async steps => {
      const box = aged(
        LINES.slice(0, 4)
          .map(line => `- ${line}`)
          .join('\n'),
        {},
      );
      await anchorsWith(box.project());
      for (const [at, each] of steps.entries()) {
        take(box, each, `2026-04-1${at}`);
        const stateDir = box.path('~/fresh');
        fs.rmSync(stateDir, { recursive: true, force: true });
        const cached = await anchorsWith(box.project());
        assert.deepEqual(cached, await anchorsWith({ ...box.project(), stateDir }));
        for (const { state } of cached) states.add(state);
      }
    });
    await fc.assert(property, { seed: 11, numRuns: 5 });
    assert.ok(
      ['live', 'moved', 'gone'].every(state => states.has(state)),
      [...states].join(),
    );
  });
});
