import assert from 'node:assert/strict';
import { aged } from '../../support/anchors';
import { choose, findingsOf, flagged, offers } from '../../support/check';

const changed = (entry, file, before, after) => aged(`- ${entry}`, { [file]: `${after}\n` }, { [file]: `${before}\n` });
const limits = (pages, tries = 3) => `export const MAX_PAGES = ${pages};\nexport const MAX_TRIES = ${tries};`;
const replacements = async box =>
  (await findingsOf(box, 'stale-value')).map(({ severity, text, replacement }) => `${severity} ${text} ${replacement}`);

describe('stale-value', () => {
  it('shows the line and the commit, and asks, since the code may be what is wrong', async () => {
    const box = changed('Keep `MAX_PAGES = 8`.', 'src/limits.ts', limits(8), limits(5));
    const [{ message, evidence }] = await findingsOf(box, 'stale-value');
    assert.equal(message, `MAX_PAGES was 8 and is 5 in src/limits.ts, since ${box.cited}.`);
    assert.deepEqual(
      evidence.map(({ quote }) => quote),
      ['export const MAX_PAGES = 5;', 'Tidy the shop'],
    );
    assert.deepEqual(await offers(box), ['ask-outdated? update archive leave']);
    await choose(box, 'update');
    assert.deepEqual([box.read('memory/MEMORY.md'), await findingsOf(box)], ['- Keep `MAX_PAGES = 5`.\n', []]);
  });

  it('takes no literal from beyond the bracket that closes around the name', async () => {
    const log = text => `log({ saleState: sale.state }, "${text}");`;
    assert.deepEqual(await replacements(changed('`saleState` is "draft".', 'a.ts', log('draft'), log('late'))), []);
  });

  it('takes no literal from a message that prints the name', async () => {
    const log = text => `log(\`saleState=\${state ?? "${text}"}\`);`;
    assert.deepEqual(await replacements(changed('`saleState` is "draft".', 'a.ts', log('draft'), log('late'))), []);
  });

  for (const [entry, file, before, after, expected] of [
    ['`MAX_PAGES` は 8 です。', 'a.ts', limits(8), limits(5), '8 5'],
    ['It stops after 8 pages (MAX_PAGES).', 'a.ts', limits(8), limits(5), '8 5'],
    ['`WAIT_MS` is 30,000.', 'a.rs', 'const WAIT_MS: u64 = 30_000;', 'const WAIT_MS: u64 = 45_000;', '30,000 45_000'],
    ['`MaxPages` is 8.', 'a.go', 'const MaxPages int = 8', 'const MaxPages int = 5', '8 5'],
    ['`MAX_PAGES` is 8.', 'a.h', '#define MAX_PAGES 8', '#define MAX_PAGES 5', '8 5'],
    [
      '`SHOP_PORT` defaults to 8080.',
      'a.py',
      'os.getenv("SHOP_PORT", 8080)',
      'os.getenv("SHOP_PORT", 9090)',
      '8080 9090',
    ],
    ['Start with `PORT=3000`.', 'deploy/run.sh', 'PORT=3000', 'PORT=4000', '3000 4000'],
    ['The `region` is `eu-west-1`.', 'app.yml', 'region: eu-west-1', 'region: us-east-2', 'eu-west-1 us-east-2'],
    [
      '`strict` is false in `web/ts.json`.',
      'web/ts.json',
      '{\n"strict": false\n}',
      '{\n"strict": true\n}',
      'false true',
    ],
    [
      '`DEFAULT_MODE` is "fast".',
      'a.py',
      "DEFAULT_MODE = 'fast'",
      'DEFAULT_MODE: str = "safe"  # fast hangs',
      'fast safe',
    ],
    ['`größeMax` ist 8.', 'a.ts', 'const größeMax = 8;', 'const größeMax = 5;', '8 5'],
  ]) {
    it(`flags ${entry} in ${file}`, async () => {
      assert.deepEqual(await replacements(changed(entry, file, before, after)), [`warning ${expected}`]);
    });
  }

  for (const [name, entry, after] of [
    ['a neighbour that changed', '`MAX_PAGES` is 8.', limits(8, 4)],
    ['another spelling of the value', '`MAX_PAGES` is 8.', limits('8.0')],
    ['a value that the code never had', '`MAX_PAGES` is 7.', limits(5)],
    ['a name without its value', 'Mind `MAX_PAGES`.', limits(5)],
    ['a number that is part of another', '`MAX_PAGES` came with v1.8, at `a.ts:8`.', limits(5)],
    ['a value that is now computed', '`MAX_PAGES` is 8.', limits('pageLimit()')],
  ]) {
    it(`stays quiet on ${name}`, async () =>
      assert.deepEqual(await replacements(changed(entry, 'a.ts', limits(8), after)), []));
  }

  for (const [name, entry, file, before, after] of [
    [
      'a neighbour in a list',
      'Routes use `admin` and `limit:60`.',
      'a.py',
      'use("admin", "limit:60")',
      'use("admin", "limit:9")',
    ],
    [
      'a plain word in a command',
      'Run `npm test`, with `jest`.',
      'package.json',
      '{\n"test": "jest"\n}',
      '{\n"test": "all"\n}',
    ],
    [
      'a quotation from a comment',
      'In `a.ts`, `maxEntries: 0` is unlimited.',
      'a.ts',
      'go(); // maxEntries: 0',
      'go();',
    ],
  ]) {
    it(`stays quiet on ${name}`, async () =>
      assert.deepEqual(await replacements(changed(entry, file, before, after)), []));
  }

  it('takes no part of a compound key for a name', async () => {
    const scripts = tool => `{\n"build:web": "${tool}",\n"pre:lint": "${tool}"\n}`;
    const entry = 'In `package.json`, `build` and `lint` run `tsc-4`: mind that.';
    assert.deepEqual(await replacements(changed(entry, 'package.json', scripts('tsc-4'), scripts('tsc-5'))), []);
    const whole = tool => `{\n"lint": "${tool}"\n}`;
    assert.deepEqual(await replacements(changed(entry, 'package.json', whole('tsc-4'), whole('tsc-5'))), [
      'warning tsc-4 tsc-5',
    ]);
  });

  it('only hints where the entry has both values, another file has the old one, or nothing is committed', async () => {
    const both = changed('`MAX_PAGES`: 8 → 5.', 'a.ts', limits(8), limits(5));
    const twice = aged('- `MAX_PAGES` is 8.', { 'a.ts': limits(5) }, { 'a.ts': limits(8), 'b.ts': limits(8) });
    const dirty = aged('- `MAX_PAGES` is 8.', {}, { 'a.ts': limits(8) }).write({ 'a.ts': limits(5) });
    for (const box of [both, twice, dirty]) assert.deepEqual(await flagged(box, 'stale-value'), ['MEMORY.md:1 hint 8']);
  });

  it('flags a quoted piece of code that its file no longer has, however it is formatted', async () => {
    const entry = '`menu.html` has `title="User menu"`.';
    const [gone, respaced] = ['<a title={label}>', "<a title = 'User menu'>"].map(after =>
      changed(entry, 'menu.html', '<a title="User menu">', after),
    );
    assert.deepEqual(await flagged(gone, 'stale-value'), ['MEMORY.md:1 warning title="User menu"']);
    assert.deepEqual(await flagged(respaced, 'stale-value'), []);
  });

  const lines = count => 'run();\n'.repeat(count).trim();
  for (const [entry, now, expected] of [
    ['`a.ts` (120 lines) is large.', 60, ['warning 120 60']],
    ['`a.ts` (120 lines) is large.', 125, []],
    ['See `a.ts`, lines 100-110.', 60, ['warning 100 undefined']],
    ['See `a.ts`, lines 55-58.', 60, []],
    ['See `a.ts` and `:120`.', 200, []],
  ]) {
    it(`holds ${entry} against a file of ${now} lines, and leaves the repair to a quick fix`, async () => {
      const box = changed(entry, 'a.ts', lines(120), lines(now));
      assert.deepEqual([await replacements(box), await offers(box)], [expected, []]);
    });
  }
});
