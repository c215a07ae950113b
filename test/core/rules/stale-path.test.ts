import assert from 'node:assert/strict';
import fs from 'node:fs';
import { aged, CLIENT, COUPONS } from '../../support/anchors';
import { findingsOf, flagged } from '../../support/check';
import { sandbox } from '../../support/sandbox';

const told = async (box, folder = box.dir) =>
  (await findingsOf({ project: () => box.project({}, folder) }, 'stale-path')).map(f => `${f.severity}: ${f.message}`);
const MOVE = { 'src/api.ts': null, 'src/http/client.ts': CLIENT };

describe('stale-path', () => {
  it('names the commit that deleted a file, and leaves live ones alone', async () => {
    const box = aged('- Discounts: `src/coupons.ts`, totals: `src/cart.ts`.', { 'src/coupons.ts': null });
    assert.deepEqual(await told(box), [`warning: src/coupons.ts was deleted in ${box.cited}.`]);
    const [{ column, evidence }] = await findingsOf(box, 'stale-path');
    assert.deepEqual([column, evidence[0].quote], [15, 'Tidy the shop']);
  });

  it('hints at a link from instructions to a file that never was, with git and without', async () => {
    const box = sandbox({
      'CLAUDE.md': [
        'See [a](gone.md), [b](./lost.md#top) and [c](guides/none.md).',
        'Not [d](here.md), [e](https://example.com/a.md), [f](#top), [g](../other/a.md), `[h](shown.md)` or plain.md.',
      ].join('\n\n'),
      'here.md': 'Text.\n',
      'memory/MEMORY.md': '- [Cart](cart.md)\n- [Tax](tax.md)\n',
      'memory/cart.md': 'Text.\n',
    });
    const hints = ['gone.md', './lost.md', 'guides/none.md'].map(text => `CLAUDE.md:1 hint ${text}`);
    assert.deepEqual(await flagged(box, 'stale-path'), hints);
    box.commit('2026-01-01', { '.gitignore': 'guides\n' });
    assert.deepEqual(await flagged(box, 'stale-path'), hints.slice(0, 2));
  });

  it('follows a chain of renames', async () => {
    const box = aged('- Calls go through `src/api.ts`.', MOVE);
    box.commit('2026-04-01', { 'src/http/client.ts': null, 'lib/client.ts': CLIENT });
    assert.deepEqual(await told(box), [`warning: src/api.ts was renamed to lib/client.ts in ${box.cited}.`]);
  });

  it('spells the new path as the note spelt the old', async () => {
    const spellings = ['api.ts', './src/api.ts:2', 'src\\api.ts', 'src/api', '/home/kim/shop/src/api.ts'];
    const box = aged(spellings.map(each => `- \`${each}\``).join('\n'), MOVE);
    assert.deepEqual(
      (await findingsOf(box, 'stale-path')).map(({ replacement }) => replacement),
      [
        'client.ts',
        './src/http/client.ts:2',
        'src\\http\\client.ts',
        'src/http/client',
        '/home/kim/shop/src/http/client.ts',
      ],
    );
  });

  it('follows a folder', async () => {
    const code = { 'old/a.ts': CLIENT + 'a();', 'old/b.ts': COUPONS + 'b();' };
    const box = aged(
      '- Helpers are in `old/`.',
      { old: null, 'lib/new/a.ts': code['old/a.ts'], 'lib/new/b.ts': code['old/b.ts'] },
      code,
    );
    assert.equal((await findingsOf(box, 'stale-path'))[0].replacement, 'lib/new/');
  });

  it('says where a symbol went that its file has lost', async () => {
    const box = aged('- Use `applyCoupon()` in `src/coupons.ts`.', {
      'src/coupons.ts': 'export {};\n',
      'src/deals.ts': COUPONS,
    });
    assert.deepEqual(await told(box), [
      `warning: src/coupons.ts lost applyCoupon in ${box.cited}; it is now in src/deals.ts.`,
    ]);
  });

  it('renumbers a line that has drifted, and lets a near miss be', async () => {
    const box = aged('- Mind `src/coupons.ts:2`.\n- Mind `src/api.ts:2`.', {
      'src/coupons.ts': `${'run();\n'.repeat(9)}${COUPONS}`,
      'src/api.ts': `\n${CLIENT}`,
    });
    const found = await findingsOf(box, 'stale-path');
    assert.deepEqual(
      found.map(f => [f.severity, f.replacement]),
      [['info', 'src/coupons.ts:11']],
    );
  });

  const JOBS = {
    'src/jobs/mail.ts': 'mail();\n',
    'src/old.coffee': 'a\n',
    'src/größe.ts': 'b;\n',
    'src/割引.ts': 'c;\n',
  };
  const DELETED = Object.fromEntries(Object.keys(JOBS).map(file => [file, null]));
  for (const note of [
    '**src/jobs** holds the jobs.',
    '---\ndescription: How src/jobs/mail.ts sends\n---\nBe brief.',
    '---\nfiles:\n  - src/jobs/mail.ts\n---\nBe brief.',
    'Scripts are `src/*.coffee`.',
    'Scripts are `**/old*.coffee`.',
    'Jobs are `src/jobs/**/*.ts`.',
    'Sizes are in `src/größe.ts`.',
    `Sizes are in \`${'src/größe.ts'.normalize('NFD')}\`.`,
    '`src/割引.ts` を見る。',
  ]) {
    it(`follows a dead name in ${JSON.stringify(note)}`, async () => {
      const box = aged({ 'memory/a.md': `${note}\n` }, DELETED, JOBS);
      fs.rmSync(box.path('src/jobs'), { recursive: true });
      const found = await findingsOf(box, 'stale-path');
      assert.deepEqual(
        found.map(({ severity }) => severity),
        ['warning'],
      );
    });
  }

  it('leaves a glob that still matches, one that never did, and a kind of file', async () => {
    const box = aged('- `src/*.ts`, `src/*.rb` and `*.coffee`.', { 'src/old.coffee': null, 'src/api.ts': null }, JOBS);
    assert.deepEqual(await findingsOf(box, 'stale-path'), []);
  });

  it('leaves a glob that matches only folders now', async () => {
    const files = { 'packs/list.txt': 'shop\n', 'packs/shop/main.ts': 'open();\n' };
    assert.deepEqual(
      await findingsOf(aged('- Each of `packs/*` builds alone.', { 'packs/list.txt': null }, files)),
      [],
    );
  });

  it('takes a glob with a leading slash for a route, unless it fits from the root', async () => {
    const files = { 'app/api/auth/login.ts': 'login();\n', 'app/api/auth/all/route.ts': 'route();\n' };
    const box = aged(
      '- Calls go to `/api/auth/*.ts`.\n- See `/app/api/auth/*.ts`.',
      { 'app/api/auth/login.ts': null },
      files,
    );
    assert.deepEqual(
      (await findingsOf(box, 'stale-path')).map(({ line }) => line),
      [2],
    );
  });

  it('dates a note that was added while a merge was resolved', async () => {
    const box = aged({}, {});
    box.git(['checkout', '-qb', 'side']);
    box.commit('2026-03-11', { 'a.ts': 'a;\n' });
    box.git(['checkout', '-q', 'main']);
    box.git(['merge', '-q', '--no-ff', '--no-commit', 'side']);
    box.commit('2026-03-12', { 'CLAUDE.md': '- Never call `applyCoupon()` twice.\n' });
    box.commit('2026-04-01', { 'src/coupons.ts': null });
    box.write({ 'CLAUDE.md': box.read('CLAUDE.md') }, '2026-11-30');
    assert.deepEqual(
      (await findingsOf(box, 'stale-symbol')).map(({ severity }) => severity),
      ['warning'],
    );
  });

  it('doubts a line number that was noted while the file was being edited', async () => {
    const box = aged({}, { 'src/coupons.ts': `\n${COUPONS}` });
    box.commit('2026-03-10', { 'CLAUDE.md': '- Mind `src/coupons.ts:2`.\n' });
    box.commit('2026-04-01', { 'src/coupons.ts': `${'run();\n'.repeat(9)}${COUPONS}` });
    assert.deepEqual(await flagged(box, 'stale-path'), ['CLAUDE.md:1 hint src/coupons.ts:2']);
  });

  it("only hints at a file that git never had, and not at a placeholder or another project's", async () => {
    const box = aged('- `src/tax.ts`, `src/NNN_step.ts`, `src/cart.Total`, `django/db/models.py`, `index.ts`', {});
    assert.deepEqual(await told(box), ['hint: src/tax.ts is not in the project. No commit removed it.']);
  });

  it('is silent on ignored files, also one that was once committed', async () => {
    const box = aged('- `src/api.ts` and `src/out.gen.ts` are built.', {
      'src/api.ts': null,
      '.gitignore': 'api.ts\n*.gen.ts\n',
    });
    assert.deepEqual(await told(box), []);
  });

  it('is silent on a folder that became a submodule', async () => {
    const box = aged('- Mind `sdk/auth.ts`.', { sdk: null }, { 'sdk/auth.ts': 'auth();\n' });
    box.git(['update-index', '--add', '--cacheinfo', `160000,${'1'.repeat(40)},sdk`]);
    fs.mkdirSync(box.path('sdk'));
    assert.deepEqual(await told(box), []);
  });

  it('hints at a deletion that is not committed', async () => {
    const box = aged('- Mind `src/api.ts`.', {}).write({ 'src/api.ts': null });
    assert.deepEqual(await told(box), ['hint: src/api.ts is not in the working tree. Its deletion is not committed.']);
  });

  it('names the branch or worktree that has a file', async () => {
    const box = aged('- Mind `src/tax.ts`.\n- Mind `src/vat.ts`.', {});
    box.git(['checkout', '-qb', 'taxes']);
    box.commit('2026-04-01', { 'src/tax.ts': 'tax();\n' });
    box.git(['checkout', '-q', 'main']);
    box.git(['worktree', 'add', '-q', box.path('~/spike')]);
    box.write({ '~/spike/src/vat.ts': 'vat();\n' });
    assert.deepEqual(await told(box), [
      'hint: src/tax.ts is not in this checkout. The branch taxes has it.',
      'hint: src/vat.ts is not in this checkout. The worktree spike has it.',
    ]);
  });

  it('only hints in a shallow clone and without git', async () => {
    const box = aged({}, { 'src/api.ts': null, 'CLAUDE.md': '- Mind `src/api.ts`.\n' });
    box.git(['clone', '-q', '--depth=1', `file://${box.dir}`, box.path('~/thin')]);
    assert.match((await told(box, box.path('~/thin'))).join(), /^hint: .* too short/);
    const plain = sandbox({ 'src/cart.ts': '', 'CLAUDE.md': '- Mind `src/api.ts`.\n' });
    assert.match((await told(plain)).join(), /^hint: .* no history/);
  });

  it('says no more than it knows in a clone without old trees', async () => {
    const box = aged({}, { 'src/api.ts': null, 'CLAUDE.md': '- Mind `src/api.ts`.\n- Mind `src/cart.ts`.\n' });
    box.git(['config', 'uploadpack.allowFilter', 'true']);
    box.git(['clone', '-q', '--filter=tree:0', `file://${box.dir}`, box.path('~/thin')]);
    box.write({ '~/thin/src/cart.ts': null });
    assert.match((await told(box, box.path('~/thin'))).join(), /^hint: .* too short.*,hint: .* not committed\.$/);
  });

  it('still knows of a deletion when the old content is missing', async () => {
    const box = aged('- `fetchTwice()` is in `src/api.ts`.', { 'src/api.ts': null });
    const blob = box.git(['rev-parse', 'HEAD~:src/api.ts']);
    box.write({ [`.git/objects/${blob.slice(0, 2)}/${blob.slice(2)}`]: null });
    assert.deepEqual(await flagged(box), ['MEMORY.md:1 warning src/api.ts']);
  });

  it('leaves a link to a lost note to broken-link', async () => {
    const box = aged(
      {},
      { '.claude/memory/tax.md': null },
      { '.claude/memory/MEMORY.md': '- [Tax](tax.md)\n', '.claude/memory/tax.md': 'Round.\n' },
    );
    assert.deepEqual(
      (await findingsOf(box)).map(({ rule }) => rule),
      ['broken-link'],
    );
  });
});
