/** A proposal rests on the project as it is on every branch that reads the note, and as it is when it is accepted. */
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { dream } from '../../../src/dream/dream';
import { queueRenames } from '../../../src/dream/retidy';
import { accept, acceptMechanical } from '../../../src/app/decide';
import { listProposals } from '../../../src/review/proposals';
import { aged, CLIENT, COUPONS } from '../../support/anchors';
import { findingsOf, offers } from '../../support/check';
import { sandbox } from '../../support/sandbox';

const CALLS = '- Calls go through `src/api.ts`.';
const MOVE = { 'src/api.ts': null, 'src/http/client.ts': CLIENT };
const scripts = all => JSON.stringify({ scripts: all }, null, 2);
const told = async box => (await findingsOf(box)).map(({ severity, message }) => `${severity}: ${message}`).join('\n');

describe('memory that serves every branch', () => {
  for (const [entry, before, change] of [
    [CALLS, {}, MOVE],
    ['- Discounts are in `src/coupons.ts`.', {}, { 'src/coupons.ts': null }],
    ['- Call `applyCoupon()`.', {}, { 'src/coupons.ts': COUPONS.replace('applyCoupon', 'applyRebate') }],
    ['- `MAX_PAGES` is 8.', { 'a.ts': 'const MAX_PAGES = 8;\n' }, { 'a.ts': 'const MAX_PAGES = 5;\n' }],
    ['- Run `npm run seed`.', { 'package.json': scripts({ seed: 'a' }) }, { 'package.json': scripts({}) }],
    ['- Run `yarn install`.', { 'yarn.lock': 'a' }, { 'yarn.lock': null, 'pnpm-lock.yaml': 'b' }],
    ['- There is no CI.', {}, { '.github/workflows/ci.yml': 'on: push\n' }],
  ]) {
    it(`only hints at what an unmerged branch did, until it is merged: ${entry}`, async () => {
      const box = aged(entry, {}, before);
      box.git(['checkout', '-qb', 'spike']);
      box.commit('2026-04-01', change);
      assert.match(await told(box), /^hint: [^\n]* on the branch spike but not on main[^\n]*$/);
      assert.deepEqual(await offers(box), []);
      box.git(['branch', '--force', 'main']);
      assert.match(await told(box), /^warning: /);
    });
  }

  it('only hints on an old branch, and at an old commit', async () => {
    const box = sandbox();
    box.commit('2026-01-01', { 'package.json': '{}', 'yarn.lock': 'a', '.nvmrc': '18\n' });
    box.git(['branch', 'release-1']);
    box.commit('2026-06-01', { 'yarn.lock': null, 'pnpm-lock.yaml': 'b', '.nvmrc': '22\n' });
    box.write({ 'memory/MEMORY.md': '- Run `pnpm install`.\n- The shop runs on Node 22.\n' }, '2026-07-01');
    box.git(['checkout', '-q', 'release-1']);
    assert.match(await told(box), /^hint: .* branch release-1 .*\nhint: .* branch release-1 .*$/);
    box.git(['checkout', '-q', '--detach']);
    assert.match(await told(box), /^hint: .* at this commit .*\nhint: .* at this commit .*$/);
  });

  it('takes the main line from the remote', async () => {
    const box = aged(CALLS, {});
    box.git(['checkout', '-qb', 'next']);
    box.commit('2026-04-01', MOVE);
    box.git(['update-ref', 'refs/remotes/origin/next', 'main']);
    box.git(['symbolic-ref', 'refs/remotes/origin/HEAD', 'refs/remotes/origin/next']);
    assert.deepEqual(await offers(box), ['move-anchor in bulk']);
  });

  it('mends committed memory on the branch that changed the code', async () => {
    const box = aged({}, {}, { 'CLAUDE.md': `${CALLS}\n` });
    box.git(['checkout', '-qb', 'spike']);
    box.commit('2026-04-01', MOVE);
    assert.deepEqual(await offers(box), ['move-anchor in bulk']);
  });
});

describe('evidence that changes while a proposal waits', () => {
  for (const [name, memory, change, later] of [
    ['a rename is reverted', CALLS, MOVE, { 'src/api.ts': CLIENT, 'src/http': null }],
    ['a file is renamed again', CALLS, MOVE, { 'src/net.ts': CLIENT, 'src/http': null }],
    [
      'a symbol comes back elsewhere',
      '- `applyCoupon()` rounds.',
      { 'src/coupons.ts': null },
      { 'src/deals.ts': COUPONS },
    ],
    ['a missing note is written', '- [Deals](deals.md)', {}, { 'memory/deals.md': 'Ten percent.\n' }],
  ]) {
    it(`withdraws the proposal when ${name}`, async () => {
      const box = aged(memory, change);
      const [{ id }] = (await dream(box.project())).proposals;
      box.commit('2026-04-01', later);
      const { done, failed } = await accept(box.project(), [id]);
      assert.deepEqual([done, box.read('memory/MEMORY.md'), listProposals(box.project())], [[], `${memory}\n`, []]);
      assert.match(failed[0].why, /outdated: its evidence no longer holds/);
    });
  }

  it('proposes it again when its evidence returns', async () => {
    const box = aged(CALLS, MOVE);
    await dream(box.project());
    box.write({ 'src/api.ts': CLIENT });
    assert.equal((await acceptMechanical(box.project())).failed.length, 1);
    await dream(box.write({ 'src/api.ts': null }).project());
    assert.equal((await acceptMechanical(box.project())).done.length, 1);
  });
});

describe('renames in the editor', () => {
  function rename(box, from, to) {
    fs.mkdirSync(path.dirname(box.path(to)), { recursive: true });
    fs.renameSync(box.path(from), box.path(to));
    return queueRenames(box.project(), [{ from: box.path(from), to: box.path(to) }]);
  }
  async function accepted(box) {
    await acceptMechanical(box.project());
    return box.read('memory/MEMORY.md').trim();
  }

  it('are followed in the mentions that they break', async () => {
    const box = aged('- `web/api.ts`, `api.ts`, `web/` and `src/cart.ts`.', {
      'src/api.ts': null,
      'web/api.ts': CLIENT,
    });
    assert.equal((await rename(box, 'web', 'site')).proposals.length, 1);
    assert.equal(await accepted(box), '- `site/api.ts`, `api.ts`, `site/` and `src/cart.ts`.');
  });

  it('are followed through a second rename, and a dream', async () => {
    const box = aged(CALLS, {});
    await rename(box, 'src/api.ts', 'src/net.ts');
    await rename(box, 'src', 'lib');
    assert.deepEqual(
      listProposals(box.project()).map(({ title }) => title),
      ['src/api.ts → lib/net.ts'],
    );
    await dream(box.project());
    assert.equal(await accepted(box), '- Calls go through `lib/net.ts`.');
  });

  it('go on from a committed rename, and follow a file that git never had', async () => {
    const box = aged(`${CALLS}\n- Drafts are in \`src/draft.ts\`.`, MOVE).write({ 'src/draft.ts': 'draft();\n' });
    await rename(box, 'src/http/client.ts', 'src/net.ts');
    await rename(box, 'src/draft.ts', 'src/sketch.ts');
    assert.equal(await accepted(box), '- Calls go through `src/net.ts`.\n- Drafts are in `src/sketch.ts`.');
  });

  it('leave no proposal once they are undone', async () => {
    const box = aged(CALLS, {});
    await rename(box, 'src/api.ts', 'src/net.ts');
    await rename(box, 'src/net.ts', 'src/api.ts');
    assert.deepEqual(listProposals(box.project()), []);
  });

  it('write nothing once they are undone outside the editor', async () => {
    const box = aged(CALLS, {});
    await rename(box, 'src/api.ts', 'src/net.ts');
    fs.renameSync(box.path('src/net.ts'), box.path('src/api.ts'));
    assert.equal(await accepted(box), CALLS);
  });

  it('lead a note back that was mended before the undo', async () => {
    const box = aged(CALLS, {});
    await rename(box, 'src/api.ts', 'src/net.ts');
    await accepted(box);
    await rename(box, 'src/net.ts', 'src/api.ts');
    assert.equal(await accepted(box), CALLS);
  });
});
