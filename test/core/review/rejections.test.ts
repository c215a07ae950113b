import assert from 'node:assert/strict';
import fs from 'node:fs';
import { accept } from '../../../src/app/decide';
import { range } from '../../../src/base/collections';
import { dream } from '../../../src/dream/dream';
import { listProposals } from '../../../src/review/proposals';
import { reject } from '../../../src/review/reject';
import { undo } from '../../../src/review/undo';
import { sandbox } from '../../support/sandbox';

const INDEX = 'memory/MEMORY.md';
const ofKind = (box, kind) => listProposals(box.project()).filter(each => each.kind === kind);
const diffsOf = proposals => proposals.flatMap(({ files }) => files.map(({ diff }) => diff)).join('');

describe('a rejection', () => {
  it('of several removals holds when the entry between them goes, until it is undone', async () => {
    const box = sandbox();
    const files = ['cart', 'tax', 'mail', 'bank'].map(name => `src/old/${name}.ts`);
    const entry = file => `- \`${file}\` is the helper\n`;
    box.commit('2026-01-05', {
      ...Object.fromEntries([...files, 'src/lone.ts'].map(file => [file, `export const path = '${file}';\n`])),
      'src/main.ts': 'main();\n',
      'CLAUDE.md': `## Old\n\n${[files[0], 'src/lone.ts', files[1]].map(entry).join('')}\n## Other\n\n- Be brief.\n${entry(files[2])}`,
    });
    box.commit('2026-03-01', { 'src/lone.ts': null });
    box.commit('2026-04-01', Object.fromEntries(files.map(file => [file, null])));
    await dream(box.project());
    const [several, lone] = ofKind(box, 'drop-anchor').sort((a, b) => b.findings.length - a.findings.length);
    assert.deepEqual([several.findings.length, lone.findings.length], [3, 1]);

    await reject(box.project(), [several.id]);
    await accept(box.project(), [lone.id]);
    await dream(box.project());
    assert.deepEqual(ofKind(box, 'drop-anchor'), []);

    await undo(box.project(), several.id);
    await dream(box.project());
    assert.equal(ofKind(box, 'drop-anchor')[0].findings.length, 3);
  });

  it('of a rename on one line lets the same rename on a new line be proposed alone', async () => {
    const box = sandbox();
    const code = 'export const total = items => items.length;\n';
    const lines = ['- Totals are in `src/a.ts`.\n', '- Rounding is in `src/a.ts`.\n'];
    box.commit('2026-01-05', { 'src/a.ts': code, 'CLAUDE.md': lines[0], '.claude/rules/money.md': lines[1] });
    box.commit('2026-03-01', { 'src/a.ts': null, 'src/b.ts': code });
    box.write({ '.nightjar.json': JSON.stringify({ ignore: ['.claude/rules/**'] }) });
    await dream(box.project());
    await reject(box.project(), 'all');

    fs.rmSync(box.path('.nightjar.json'));
    await dream(box.project());
    assert.deepEqual(diffsOf(ofKind(box, 'move-anchor')).match(/^\+- \w+/gm), ['+- Rounding']);
  });

  it('of making room holds while any of the same lines would move', async () => {
    const section = (title, count) =>
      `## ${title}\n\n${range(1, count)
        .map(n => `- ${title} fact ${n}\n`)
        .join('')}\n`;
    const index = count => section('Shop', 100) + section('Kiosk', count);
    const box = sandbox({ [INDEX]: index(120) });
    await dream(box.project());
    await reject(box.project(), [ofKind(box, 'fit-budget')[0].id]);

    box.write({ [INDEX]: index(119) });
    await dream(box.project());
    assert.deepEqual(ofKind(box, 'fit-budget'), []);

    box.write({ [INDEX]: section('Depot', 100) + section('Vans', 120) });
    await dream(box.project());
    assert.equal(ofKind(box, 'fit-budget').length, 1);
  });
});
