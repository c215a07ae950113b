import assert from 'node:assert/strict';
import fs from 'node:fs';
import { range } from '../../../src/base/collections';
import { aged } from '../../support/anchors';
import { findingsOf, offers } from '../../support/check';

const verdict = async box => [(await findingsOf(box)).map(({ severity }) => severity).join(), ...(await offers(box))];
const ASKED = 'ask-outdated? archive leave';
const DROP = { 'src/coupons.ts': null };

describe('what surrounds a dead name', () => {
  const feed = body => ({ 'src/feed.ts': `export function loadFeed() {\n${body}  return 1;\n}\n` });
  const LOCAL = '  const requestTicket = 7;\n';

  it('makes a hint of a local name, unless the note names its file', async () => {
    const after = note => verdict(aged(note, feed(''), feed(LOCAL)));
    assert.deepEqual(await after('- `requestTicket` guards against races.'), ['hint']);
    assert.deepEqual(await after('- In `src/feed.ts`, `requestTicket` guards against races.'), ['warning', ASKED]);
  });

  it('makes a hint of a symbol in a long note that names little code', async () => {
    const essay = range(1, 14).map(n => `- Thought ${n}\n`);
    const memory = {
      'memory/MEMORY.md': '- [Post](post.md)\n',
      'memory/post.md': `- Show \`applyCoupon()\`.\n${essay.join('')}`,
    };
    assert.deepEqual(await verdict(aged(memory, DROP)), ['hint']);
  });

  it('warns under a dated heading, and leaves the record alone in a dream', async () => {
    assert.deepEqual(await verdict(aged('## Review (2026-02-01)\n- Discounts are in `src/coupons.ts`.', DROP)), [
      'warning',
    ]);
  });

  it('asks where the commit that removed a file added others, which may have its code', async () => {
    const note = '- Be brief.\n- Discounts are in `src/coupons.ts`.';
    assert.deepEqual(await verdict(aged(note, DROP)), ['warning', 'drop-anchor']);
    assert.deepEqual(await verdict(aged(note, { ...DROP, 'src/offers/sum.ts': 'sum();\n' })), ['warning', ASKED]);
  });

  it('asks about a note before the index line that repeats it', async () => {
    const words = 'Discounts are in `src/coupons.ts`, and stack';
    const box = aged(
      { 'memory/MEMORY.md': `- [Offers](offers.md) — ${words}\n`, 'memory/offers.md': `${words}.\n` },
      DROP,
    );
    assert.deepEqual(await offers(box), [ASKED]);
  });

  it('says nothing of a folder whose files left git for .gitignore', async () => {
    const after = ignored => {
      const box = aged(
        '- Read `docs/schema/`.',
        { 'docs/schema/a.md': null, '.gitignore': ignored },
        { 'docs/schema/a.md': 'A table.\n' },
      );
      fs.rmSync(box.path('docs/schema'), { recursive: true });
      return findingsOf(box, 'stale-path');
    };
    assert.deepEqual([(await after('docs/schema/a.md\n')).length, (await after('dist\n')).length], [0, 1]);
  });

  it('makes a hint of a bare name that only a copy among the tests had', async () => {
    const after = note => verdict(aged(note, { 'tests/data/cars.cfg': null }, { 'tests/data/cars.cfg': 'mass 3\n' }));
    assert.deepEqual(
      [await after('- Read `cars.cfg`.'), (await after('- Read `tests/data/cars.cfg`.'))[0]],
      [['hint'], 'warning'],
    );
  });

  it("leaves a library's old version in a note to a quick fix", async () => {
    const manifest = version => ({ 'package.json': JSON.stringify({ dependencies: { react: version } }) });
    const memory = { 'memory/MEMORY.md': '- [Hooks](hooks.md)\n', 'memory/hooks.md': 'We use React 18.\n' };
    assert.deepEqual(await verdict(aged(memory, manifest('^19.0.0'), manifest('^18.0.0'))), ['warning']);
  });

  it('takes no span of days that is over for an expiry, and asks no day under a dated heading', async () => {
    const note = '- Sessions from 2026-02-01 through 2026-02-03.\n\n## 2026-02-09\n- Nobody pays tomorrow.';
    assert.deepEqual(await offers(aged(note, {})), []);
  });

  it('makes a hint of a deleted file that was no text', async () => {
    const box = aged('- Open `data/shop.duckdb`.', { 'data/shop.duckdb': null }, { 'data/shop.duckdb': 'DUCK\0\0' });
    assert.deepEqual(await verdict(box), ['hint']);
  });
});
