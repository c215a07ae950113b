import assert from 'node:assert/strict';
import { aged, CART, COUPONS } from '../../support/anchors';
import { findingsOf } from '../../support/check';

const told = async box => (await findingsOf(box, 'stale-symbol')).map(f => `${f.severity}: ${f.message}`);

describe('stale-symbol', () => {
  it('names the commit that removed a symbol, among later edits', async () => {
    const box = aged('- `applyCoupon()` runs before `cartTotal()`.', { 'src/coupons.ts': 'export {};\n' });
    box.commit('2026-04-01', { 'src/coupons.ts': 'export const other = 1;\n' });
    assert.deepEqual(await told(box), [`warning: applyCoupon was removed from src/coupons.ts in ${box.cited}.`]);
  });

  describe('in a file with many later versions', () => {
    const edit = (box, day, count, code) =>
      Array.from({ length: count }, (_, at) => box.commit(day, { 'src/coupons.ts': `${code}// ${day} ${at}\n` }));
    const removedIn = commit => [
      `warning: applyCoupon was removed from src/coupons.ts in ${commit.slice(0, 7)}, 2026-04-02.`,
    ];

    for (const kept of [0, 14, 15, 29]) {
      it(`names the commit that removed it after ${kept} of them`, async () => {
        const box = aged('- Call `applyCoupon()`.', {});
        edit(box, '2026-04-01', kept, COUPONS);
        const [removal] = edit(box, '2026-04-02', 30 - kept, '');
        assert.deepEqual(await told(box), removedIn(removal));
      });
    }

    it('is not misled by a branch that kept it', async () => {
      const box = aged('- Call `applyCoupon()`.', {});
      box.git(['branch', 'side']);
      const [removal] = edit(box, '2026-04-02', 1, '');
      box.git(['switch', '--quiet', 'side']);
      edit(box, '2026-04-03', 30, COUPONS);
      box.git(['switch', '--quiet', 'main']);
      box.git(['merge', '--quiet', '--no-edit', '--strategy=ours', 'side'], '2026-04-04T12:00:00Z');
      assert.deepEqual(await told(box), removedIn(removal));
    });
  });

  it('counts a symbol as gone that is left only in comments and docs', async () => {
    const box = aged('- Call `applyCoupon()`.', {
      'src/coupons.ts': '// applyCoupon is no more\n',
      'NEWS.md': 'applyCoupon()\n',
    });
    assert.equal((await told(box)).length, 1);
  });

  it('is silent on a symbol that moved to another file, and on one that the project never had', async () => {
    const box = aged('- `applyCoupon()`, `useEffect()`, `Array.from()`', {
      'src/coupons.ts': null,
      'src/cart.ts': CART + COUPONS,
    });
    assert.deepEqual(await told(box), []);
  });

  it('follows a file through a rename to the commit that removed the symbol', async () => {
    const box = aged('- Call `applyCoupon()`.', { 'src/coupons.ts': null, 'lib/coupons.ts': COUPONS });
    const commit = box.commit('2026-05-01', { 'lib/coupons.ts': 'export {};\n' }).slice(0, 7);
    assert.deepEqual(await told(box), [
      `warning: applyCoupon was removed from lib/coupons.ts in ${commit}, 2026-05-01.`,
    ]);
  });

  it('gives the new name where the body stayed, and not where it is other code', async () => {
    const box = aged('- Call `Shop.applyCoupon()`.\n- Call `cartTotal()`.', {
      'src/coupons.ts': COUPONS.replace('applyCoupon', 'applyVoucher'),
      'src/cart.ts': 'export function emptyCart(lines) {\n  lines.length = 0;\n}\n',
    });
    const found = await findingsOf(box, 'stale-symbol');
    assert.deepEqual(
      found.map(({ replacement }) => replacement),
      ['Shop.applyVoucher()', undefined],
    );
  });

  it('follows an environment variable to its new name', async () => {
    const read = name => ({ 'src/env.ts': `start(process.env.${name});\n` });
    const box = aged('- Set `SHOP_PORT` first.', read('STORE_PORT'), read('SHOP_PORT'));
    assert.deepEqual(await told(box), [`warning: SHOP_PORT was renamed to STORE_PORT in ${box.cited}.`]);
  });

  it('finds code that was committed the day after the note about it', async () => {
    const box = aged('- Call `roundUp()`.', {});
    box.write({ 'memory/MEMORY.md': '- Call `roundUp()`.\n' }, '2026-04-01T12:00:00Z');
    box.commit('2026-04-02', { 'src/round.ts': 'function roundUp() {}\n' });
    box.commit('2026-05-01', { 'src/round.ts': null });
    assert.match((await told(box)).join(), /^warning: roundUp was removed/);
  });

  it('finds the declaration behind many uses', async () => {
    const uses = [...'abcdef'].map(name => `test/${name}.ts`);
    const all = content => Object.fromEntries(uses.map(file => [file, content && content + file]));
    const box = aged('- Mind applyCoupon here.', { 'src/coupons.ts': null }, all('applyCoupon(1); //'));
    box.commit('2026-04-01', all(null));
    assert.deepEqual(await told(box), [`warning: applyCoupon was removed from src/coupons.ts in ${box.cited}.`]);
  });

  it('takes colours, plain words and words of a language for no symbols', async () => {
    const code = { 'src/theme.ts': "const accent = '#C15F3C';\nlet parent = NaN;\n" };
    const box = aged(
      '- The accent is `#C15F3C`, never NaN.\n- Set `net.driver.parent`.',
      { 'src/theme.ts': null },
      code,
    );
    assert.deepEqual(await told(box), []);
  });

  for (const [name, source] of [
    ['resetAllMocks()', 'vi.resetAllMocks();'],
    ['createRef', "import { createRef } from 'react';\nconst box = createRef();"],
    ['FLAG_NEW_TASK', 'start(Intent.FLAG_NEW_TASK);'],
  ]) {
    it(`takes ${name}, which the project only used, for a library's`, async () => {
      assert.deepEqual(
        await told(aged(`- Avoid \`${name}\`.`, { 'src/a.ts': null }, { 'src/a.ts': `${source}\n` })),
        [],
      );
    });
  }

  for (const [entry, file, source] of [
    ['Set `SHOP_PORT`.', 'src/a.ts', 'listen(process.env.SHOP_PORT);'],
    ['Raise `max_workers`.', 'app.yml', 'max_workers: 4'],
    ['**Sweeper** runs at night.', 'src/a.ts', 'export class Sweeper {}'],
    ['Call `getCafé()`.', 'src/a.py', 'def getCafé():\n  pass'],
    ['Ruf berechneGröße auf.', 'src/a.ts', 'export function berechneGröße() {}'],
    ['`計算する()` を呼ぶ。', 'src/a.py', 'def 計算する():\n  pass'],
    ['まずsumLinesを呼ぶ。', 'src/a.ts', 'export function sumLines() {}'],
  ]) {
    it(`flags ${entry}`, async () => {
      assert.match(
        (await told(aged(`- ${entry}`, { [file]: null }, { [file]: `${source}\n` }))).join('\n'),
        /^warning: [^\n]+$/,
      );
    });
  }

  it('does not cut a live name at its accent', async () => {
    const code = { 'a.py': 'def getCafé():\n  pass\n', 'b.py': 'def getCaf():\n  pass\n' };
    assert.deepEqual(await told(aged('- Call `getCafé()`.', { 'b.py': null }, code)), []);
  });

  it('only hints at a name in a block of code', async () => {
    const box = aged('```js\nconst total = applyCoupon(cart);\n```', { 'src/coupons.ts': null });
    assert.match((await told(box)).join(), /^hint: .* may be an example/);
  });

  it('is silent while a removal is not committed', async () => {
    const box = aged('- Call `applyCoupon()`.', { 'src/coupons.ts': `${COUPONS}\n` }).write({ 'src/coupons.ts': '' });
    assert.deepEqual(await told(box), []);
  });
});
