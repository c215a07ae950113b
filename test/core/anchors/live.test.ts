import assert from 'node:assert/strict';
import path from 'node:path';
import { declarationLines } from '../../../src/anchors/source/declaration';
import { aged, anchorsOf } from '../../support/anchors';

async function targets(memory, code = {}) {
  const box = aged(memory, {}, code);
  const place = ({ file, line }) => [path.relative(box.dir, file), line].filter(Boolean).join(':');
  return (await anchorsOf(box)).map(({ text, target }) => `${text} > ${target ? place(target) : 'nowhere'}`);
}

describe('live anchors', () => {
  it('reads a path however it is spelt', async () => {
    const spellings = [
      'src/cart.ts',
      'cart.ts',
      './src/cart.ts',
      'src\\cart.ts',
      '@/cart.ts',
      'src/cart.js',
      'src/cart',
    ];
    const found = await targets([...spellings, '/Users/kim/shop/src/cart.ts'].map(each => `- \`${each}\``).join('\n'));
    assert.deepEqual(
      found.map(each => each.split(' > ')[1]),
      Array(8).fill('src/cart.ts'),
    );
  });

  it('reads lines, symbols, braces, globs, links and prose', async () => {
    const memory =
      '- `cart.ts:3`, `cart.ts:cartTotal()`, `{api,coupons}.ts`, `src/*.ts`, [it](src/api.ts#L2), in src/api.ts.';
    assert.deepEqual(await targets(memory), [
      'cart.ts:3 > src/cart.ts:3',
      'cart.ts > src/cart.ts',
      'cartTotal() > src/cart.ts:1',
      '{api,coupons}.ts > src/api.ts',
      '{api,coupons}.ts > src/coupons.ts',
      'src/ > src',
      'src/api.ts#L2 > src/api.ts:2',
      'src/api.ts > src/api.ts',
    ]);
  });

  it('finds a name with a leading underscore in the middle of a sentence', async () => {
    const code = { 'src/tax.py': 'def _prorate(amount):\n    return amount\n' };
    assert.deepEqual(await targets('- Refunds go through _prorate first.', code), ['_prorate > src/tax.py:1']);
  });

  it('takes routes, commands, ratios and addresses for nothing', async () => {
    const memory = '- `/review`, `/src`, ~80%, unit/integration, https://example.com/src/cart.ts, `//host/src/cart.ts`';
    assert.deepEqual(await targets(memory), []);
  });

  it('gives a name that several files have no target, unless the entry says which', async () => {
    const code = { 'a/util.ts': 'export function clampAll() {}\n', 'b/util.ts': '\nexport function clampAll() {}\n' };
    assert.deepEqual(await targets('- `util.ts`\n- `clampAll()`\n- `clampAll()` in `b/util.ts`', code), [
      'util.ts > nowhere',
      'clampAll() > b/util.ts:2',
      'b/util.ts > b/util.ts',
    ]);
  });

  it("does not take a library's method for the project's function of that name", async () => {
    const code = { 'src/log.ts': 'export function json(res) {\n  return res.json();\n}\n' };
    assert.deepEqual(await targets('- Call `res.json()` once.', code), []);
  });

  it('finds the declaration among many uses', async () => {
    const uses = Object.fromEntries([...'abcdefghijkl'].map(name => [`app/${name}.ts`, `cartTotal([${name}]);\n`]));
    assert.deepEqual(await targets('- `cartTotal()` rounds.', uses), ['cartTotal() > src/cart.ts:1']);
  });
});

describe('declarations', () => {
  const SOURCES = {
    'a.ts': "import { x } from 'y';\n// sumAll adds\nsumAll(1);\nexport const sumAll = () => 1;",
    'b.ts': 'class A {\n  b() { this.sumAll(); }\n\n  async sumAll(a: number): Promise<void> {}\n}',
    'a.py': '"""sumAll(x)"""\nprint(sumAll())\n\ndef sumAll():\n    pass',
    'a.go': 'package a\nvar n = c.sumAll()\n\nfunc (c *Cart) sumAll() int {}',
    'a.rs': 'use b::sumAll;\n/* fn sumAll() */\n\npub(crate) fn sumAll<T>() {}',
    'A.java': 'class A {\n  int b() { return sumAll(); }\n\n  private static int sumAll() {\n  }\n}',
    'a.rb': '# def sumAll\nputs sumAll\n\ndef self.sumAll\nend',
    'a.cpp': 'int main() {\n  return sumAll(); }\n\nint Cart::sumAll() const {\n}',
    'a.erl': '-export([sumAll/0]).\n% sumAll() -> x\n\nsumAll() -> 1.',
  };
  for (const [file, source] of Object.entries(SOURCES)) {
    it(`are told from uses and comments in ${file}`, () => {
      for (const text of [source, `\uFEFF${source.replaceAll('\n', '\r\n')}`]) {
        assert.deepEqual([...declarationLines(text, file, ['sumAll', 'absent'])], [['sumAll', 4]]);
      }
    });
  }
});
