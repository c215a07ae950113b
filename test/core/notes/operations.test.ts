import assert from 'node:assert/strict';
import fs from 'node:fs';
import { completionsFor } from '../../../src/notes/completions';
import { listNotes, pin, setExpiry, unpin, vouch } from '../../../src/app/notes';
import { moveNote } from '../../../src/notes/move';
import { proposeRemembering, remember } from '../../../src/app/remember';
import { loadMemory } from '../../../src/agents/load';
import { PathSet } from '../../../src/repo/path-set';
import { accept } from '../../../src/review/accept';
import { undo } from '../../../src/review/undo';
import { findingsOf } from '../../support/check';
import { listed, note, TOKEN } from '../../support/lifecycle';
import { NOW, sandbox } from '../../support/sandbox';
import { ran, writeSession } from '../../support/transcripts';

const THEN = '2026-06-01T00:00:00.000Z';
const modified = (box, name) => fs.statSync(box.path(name)).mtime.toISOString();

describe('marks', () => {
  it('pin and unpin keep every other byte, and the age', async () => {
    const box = sandbox().write(listed('broker', '\uFEFFRestart it.\r\nTwice.'), THEN);
    await pin(box.project(), { file: 'broker' });
    assert.equal(
      box.read('memory/broker.md'),
      '\uFEFF---\r\nmetadata:\r\n  pinned: true\r\n---\r\nRestart it.\r\nTwice.',
    );
    assert.equal((await pin(box.project(), { file: 'broker.md' })).id, undefined);
    await unpin(box.project(), { file: box.path('memory/broker.md') });
    assert.deepEqual(
      [box.read('memory/broker.md'), modified(box, 'memory/broker.md')],
      ['\uFEFFRestart it.\r\nTwice.', THEN],
    );
  });

  it('show in the facts, with the last use', async () => {
    const box = sandbox().write(listed('broker', note('Restart it.')), THEN);
    writeSession(box, 'reader', [ran(`cat "${box.path('memory/broker.md')}"`)]);
    await setExpiry(box.project(), { file: 'a-note' }, '2w');
    await vouch(box.project(), { file: 'broker' });
    await pin(box.project(), { file: 'MEMORY.md', line: 1 });
    const [index, { expires, confirmed, lastUsed }] = await listNotes(box.project());
    assert.deepEqual(
      [expires, confirmed, lastUsed],
      ['2026-12-15', '2026-12-01', { date: '2026-11-30', session: 'reader' }],
    );
    assert.deepEqual(
      index.parts.map(({ line, pinned }) => [line, pinned]),
      [[1, true]],
    );
    assert.equal(modified(box, 'memory/broker.md'), new Date(NOW).toISOString());
  });

  it('name the cause of bad input', async () => {
    const project = sandbox(listed('broker', note('Restart it.', 'pinned: true'))).project();
    await assert.rejects(pin(project, { file: 'nothing' }), /no note nothing/);
    await assert.rejects(pin(project, { file: 'broker', line: 99 }), /not an entry or a heading/);
    await assert.rejects(unpin(project, { file: 'broker', line: 8 }), /on another line/);
    await assert.rejects(setExpiry(project, { file: 'broker' }, '03/04/2027'), /may mean/);
  });
});

describe('remember', () => {
  const CODE = { 'src/pay.ts': 'export function retryRefund() {}\n' };
  const memo = {
    text: 'Refunds are retried three times.',
    why: 'The gateway drops calls.',
    file: 'src/pay.ts',
    symbol: 'retryRefund',
  };

  it('writes an anchored note and its index line, on which the check is quiet', async () => {
    const box = sandbox(CODE);
    const { note: file } = await remember(box.project(), memo);
    assert.match(
      box.read(file),
      /source: human\n---\n\n`retryRefund` in `src\/pay.ts`: Refunds .*\n\n\*\*Why:\*\* The gateway drops calls.\n$/,
    );
    assert.match(
      box.read('memory/MEMORY.md'),
      /^- \[Refunds are retried three times\]\(refunds-are-retried-three-times.md\)/,
    );
    assert.deepEqual(await findingsOf(box), []);
  });

  it('shows a near-duplicate first, and writes only when forced', async () => {
    const box = sandbox({ ...CODE, 'CLAUDE.md': '- Refunds get retried three times.\n' });
    const { note: file, similar } = await remember(box.project(), memo);
    assert.deepEqual([file, similar[0].relation, box.exists('memory')], [undefined, 'repeats', false]);
    assert.ok(box.exists((await remember(box.project(), memo, { force: true })).note));
  });

  it('knows what it has been told before', async () => {
    const box = sandbox(CODE);
    await remember(box.project(), memo);
    assert.equal((await remember(box.project(), memo)).note, undefined);
  });

  it('keeps what an agent remembers as a proposal', async () => {
    const box = sandbox(CODE);
    const { proposal } = await proposeRemembering(box.project(), memo);
    assert.deepEqual([proposal.bulk, box.exists('memory')], [false, false]);
    await accept(box.project(), [proposal.id]);
    assert.match(box.read('memory/refunds-are-retried-three-times.md'), /source: agent/);
  });

  it('spells a plain name so that the check follows it to its declaration', async () => {
    const box = sandbox();
    box.commit('2026-01-01', { 'src/rows.py': 'import os\n\ndef flatten(rows):\n    pass\n' });
    await remember(box.project(), { text: 'Keeps the order.', file: 'src/rows.py', symbol: 'flatten' });
    const { anchors, findings } = await box
      .api()
      .overview.readOverview({ saved: [], onlyInEditor: false, sameFiles: false });
    assert.deepEqual(
      anchors.flatMap(({ target: { symbol, line } }) => (symbol ? [[symbol, line]] : [])),
      [['flatten', 3]],
    );
    assert.deepEqual(findings, []);
  });

  it('refuses secrets and anchors that do not exist', async () => {
    const project = sandbox(CODE).project();
    await assert.rejects(remember(project, { text: `Use ${TOKEN}` }), /credential \(github\)/);
    await assert.rejects(remember(project, { ...memo, file: 'src/none.ts' }), /not in this project/);
    await assert.rejects(remember(project, { ...memo, symbol: 'Refunds.cancel' }), /has no cancel/);
  });
});

describe('move', () => {
  const FILES = {
    'memory/MEMORY.md': '- [Cart](cart.md#totals) — rounding\n- [Tax](tax.md)\n',
    'memory/cart.md': 'Rounded after [tax](tax.md).\r\n',
    'memory/tax.md': 'See cart.md and [[cart]].\n',
    '.claude/agent-memory/tester/MEMORY.md': '- Seed first.\n',
  };

  it('keeps links in both directions, line ends and age, and can be undone', async () => {
    const box = sandbox().write(FILES, THEN);
    await moveNote(box.project(), 'cart', 'shop/my basket');
    assert.equal(box.read('memory/MEMORY.md'), '- [Cart](shop/my%20basket.md#totals) — rounding\n- [Tax](tax.md)\n');
    assert.equal(box.read('memory/shop/my basket.md'), 'Rounded after [tax](../tax.md).\r\n');
    assert.equal(box.read('memory/tax.md'), 'See [my basket.md](shop/my%20basket.md) and [[my basket]].\n');
    assert.equal(modified(box, 'memory/shop/my basket.md'), THEN);
    await undo(box.project());
    for (const [name, text] of Object.entries(FILES)) assert.equal(box.read(name), text);
  });

  it('takes the index line along to another store', async () => {
    const box = sandbox(FILES);
    await moveNote(box.project(), 'cart', box.path('.claude/agent-memory/tester'));
    assert.equal(box.read('memory/MEMORY.md'), '- [Tax](tax.md)\n');
    assert.equal(
      box.read('.claude/agent-memory/tester/MEMORY.md'),
      '- Seed first.\n- [Cart](cart.md#totals) — rounding\n',
    );
    assert.deepEqual(await findingsOf(box, 'broken-link'), []);
  });

  it('overwrites nothing and stays within memory', async () => {
    const box = sandbox(FILES);
    await assert.rejects(moveNote(box.project(), 'cart', 'tax'), /exists already/);
    await assert.rejects(moveNote(box.project(), 'cart', '../cart'), /not in a store/);
    await assert.rejects(moveNote(box.project(), box.path('memory/MEMORY.md'), 'x'), /where it is/);
  });
});

describe('completions', () => {
  it('offer names, notes and paths by what is being typed', () => {
    const box = sandbox(listed('my broker', note('Restart it.')));
    const files = new PathSet(['src/pay/refund.ts', 'src/cart.ts', 'README.md']);
    const offered = before => {
      const { replaces, items } = completionsFor(
        loadMemory(box.project()),
        files,
        box.path('memory/MEMORY.md'),
        before,
      );
      return [replaces, ...items.map(({ text }) => text)];
    };
    assert.deepEqual(offered('See [[a-'), [2, 'a-note']);
    assert.deepEqual(offered('- [Broker]('), [0, 'my%20broker.md']);
    assert.deepEqual(offered('In src/'), [4, 'src/pay/', 'src/cart.ts']);
    assert.deepEqual(offered('In `refu'), [4, 'src/pay/refund.ts']);
    assert.deepEqual(offered('In `a` src'), [3]);
  });
});
