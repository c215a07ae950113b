import assert from 'node:assert/strict';
import { range } from '../../../src/base/collections';
import { applyChanges, draftsOf, offers } from '../../support/check';
import { sandbox } from '../../support/sandbox';

const FACT = '- Invoices are numbered per calendar year.\n';
const OTHER = '- Refunds go back to the original card.\n';
const INDEX = 'memory/MEMORY.md';

async function tidied(box) {
  const drafts = await draftsOf(box, 'drop-duplicate');
  applyChanges(
    box,
    drafts.flatMap(({ changes }) => changes),
  );
  return drafts;
}

describe('removing a repeat', () => {
  it("drops memory's copies of the instructions in one mechanical proposal, and relies on those", async () => {
    const box = sandbox();
    box.commit('2026-01-05', { 'CLAUDE.md': `# Shop\n\n${FACT}${OTHER}` });
    const [{ bulk, reliesOn }, another] = await tidied(box.write({ [INDEX]: `${FACT}- Be brief.\n${OTHER}` }));
    assert.deepEqual([bulk, reliesOn.map(({ line }) => line), another], [true, [3, 4], undefined]);
    assert.equal(box.read(INDEX), '- Be brief.\n');
  });

  for (const [name, before, after] of [
    ['the first of three', `## Bills\n${FACT}${OTHER}${FACT}${FACT}`, `## Bills\n${FACT}${OTHER}`],
    ['the one with details', `${FACT}${OTHER}${FACT}  - Drafts differ\n`, `${OTHER}${FACT}  - Drafts differ\n`],
    ['the pinned one', `${FACT}${FACT.trim()} <!-- pinned -->\n`, `${FACT.trim()} <!-- pinned -->\n`],
    ['one of two equal rows', '| A | B |\n|-|-|\n| a | b |\n| a | b |\n', '| A | B |\n|-|-|\n| a | b |\n'],
  ]) {
    it(`keeps ${name}`, async () => {
      const box = sandbox({ [INDEX]: before });
      await tidied(box);
      assert.equal(box.read(INDEX), after);
    });
  }

  it('archives a note that says nothing else with its index line, to be read first', async () => {
    const box = sandbox({ 'CLAUDE.md': FACT, [INDEX]: `${OTHER}- [Bills](bills.md)\n`, 'memory/bills.md': FACT });
    const [{ bulk }] = await tidied(box);
    assert.deepEqual([bulk, box.read(INDEX), box.exists('memory/bills.md')], [false, OTHER, false]);
  });

  it('leaves a repeat under a lead-in to be read first, since it may be a step', async () => {
    assert.deepEqual(await offers(sandbox({ [INDEX]: `To close:\n\n${FACT}${OTHER}${FACT}` })), ['drop-duplicate']);
  });

  const COMMITTED = '.claude/memory/MEMORY.md';
  const filler = range(1, 200)
    .map(n => `- Shelf${n}\n`)
    .join('');
  const excluding = glob => JSON.stringify({ claudeMdExcludes: [glob] });
  for (const [name, copy, committed, local = {}] of [
    ['private', COMMITTED, { '.gitignore': 'CLAUDE.local.md\n', [COMMITTED]: FACT }, { 'CLAUDE.local.md': FACT }],
    ['not committed', COMMITTED, { [COMMITTED]: FACT, 'CLAUDE.md': OTHER }, { 'CLAUDE.md': OTHER + FACT }],
    ['in auto memory', COMMITTED, { [COMMITTED]: FACT }, { [INDEX]: FACT }],
    [
      'an excluded rule',
      INDEX,
      { '.claude/rules/a.md': FACT, '.claude/settings.json': excluding('**/rules/**') },
      { [INDEX]: FACT },
    ],
    [
      'imported by an excluded file',
      INDEX,
      { 'CLAUDE.md': '@a.md\n', 'a.md': FACT },
      { [INDEX]: FACT, '~/.claude/settings.json': excluding('**/shop/CLAUDE.md') },
    ],
    ['a scoped rule', INDEX, { '.claude/rules/a.md': `---\npaths: "*.md"\n---\n${FACT}` }, { [INDEX]: FACT }],
    ['due to expire', INDEX, { 'CLAUDE.md': `${FACT.trim()} <!-- expires: 2027-03-01 -->\n` }, { [INDEX]: FACT }],
    ['past the cut', 'memory/a.md', {}, { [INDEX]: filler + FACT, 'memory/a.md': FACT }],
    ['read by one agent only', 'AGENTS.md', { 'CLAUDE.md': `${FACT}\n@AGENTS.md\n`, 'AGENTS.md': FACT }],
  ]) {
    it(`keeps a copy whose twin is ${name}`, async () => {
      const box = sandbox();
      box.commit('2026-01-05', committed);
      await tidied(box.write(local));
      assert.equal(box.read(copy), FACT);
    });
  }

  it('keeps a copy whose twin is on one branch only', async () => {
    const box = sandbox({ [INDEX]: FACT });
    box.commit('2026-01-05');
    box.git(['checkout', '-qb', 'spike']);
    box.commit('2026-02-01', { 'CLAUDE.md': FACT });
    assert.deepEqual(await offers(box), []);
  });
});
