import assert from 'node:assert/strict';
import path from 'node:path';
import { range } from '../../../src/base/collections';
import { findingsOf, offers } from '../../support/check';
import { sandbox } from '../../support/sandbox';

const FACT = 'Invoices are numbered per calendar year';
const index = text => ({ 'memory/MEMORY.md': text });
const agent = (name, text) => ({
  [`.claude/agents/${name}.md`]: `---\nname: ${name}\nmemory: project\n---\n`,
  [`.claude/agent-memory/${name}/MEMORY.md`]: text,
});
const nameOf = ({ file, line }) => `${path.basename(file)}:${line}`;
const repeats = async files =>
  (await findingsOf(sandbox(files), 'duplicate')).map(
    each => `${each.severity} ${nameOf(each)} ${nameOf(each.related[0])}`,
  );

describe('duplicate', () => {
  it('reads CRLF, a byte-order mark, decomposed letters, emphasis and a full stop like clean text', async () => {
    const text = `\uFEFF- Café bills go out **monthly**.\r\n- Be brief\r\n- ${'café bills  go out monthly'.normalize('NFD')}\r\n`;
    assert.deepEqual(await repeats(index(text)), ['warning MEMORY.md:3 MEMORY.md:1']);
  });

  it('only hints in a topic note that repeats many lines', async () => {
    const twice = count => ({
      'memory/runs.md': range(1, count)
        .map(n => `- Suite ${n} has rules passing\n`.repeat(2))
        .join(''),
    });
    const severities = async count => (await repeats(twice(count))).filter(each => each.startsWith('warning')).length;
    assert.deepEqual([await severities(2), await severities(3)], [2, 0]);
  });

  it('takes equal lines of a log for two events', async () => {
    for (const line of ['2026-03-31 18:52 | ASK | shell command', '[18:52] the queue was restarted by hand']) {
      assert.deepEqual(await repeats(index(`- ${line}\n- ${line}\n`)), []);
    }
  });

  it('finds a copy among thousands of entries with the same few words', async () => {
    const lines = range(0, 1499).map(n => `- Shard ${n % 40} of region ${Math.floor(n / 40)} is backed up`);
    const found = await repeats({ 'CLAUDE.md': [...lines, lines[3]].join('\n') });
    assert.deepEqual(found, ['warning CLAUDE.md:1501 CLAUDE.md:4']);
  });

  it("flags the memory's copy of an instruction, a subagent's too", async () => {
    for (const memory of [index(FACT), agent('tester', FACT)]) {
      assert.deepEqual(await repeats({ 'CLAUDE.md': FACT, ...memory }), ['warning MEMORY.md:1 CLAUDE.md:1']);
    }
  });

  it('takes a copy out of a second section with the same title only by name', async () => {
    const box = sandbox(index(`## Notes\n- ${FACT}\n- One\n## Notes\n- ${FACT}\n- Two\n`));
    assert.deepEqual(await offers(box), ['drop-duplicate']);
  });

  it('tells two files of one name apart', async () => {
    const [{ message }] = await findingsOf(sandbox({ 'CLAUDE.md': FACT, 'web/CLAUDE.md': FACT }), 'duplicate');
    assert.match(message, /^Says the same as shop\/CLAUDE\.md:1/);
  });

  const twice = (first, second) => index(`${first}- ${FACT}\n- One\n${second}- ${FACT}\n- Two\n`);
  for (const [name, files] of Object.entries({
    'a paraphrase': index(`- ${FACT}\n- We number invoices per calendar year`),
    'the first sentence of another entry': index('- Never push to main. Reviews come first.\n- Never push to main.'),
    'two headings': twice('## Shop\n', '## Kiosk\n'),
    'two bold labels': twice('**Shop**\n\n', '\n**Kiosk**\n\n'),
    'a label that Markdown folds into the item above': twice('**Shop**\n', '**Kiosk**\n'),
    'two lead-ins': twice('To release:\n\n', '\nTo roll back:\n\n'),
    'two sentences that introduce lists': twice('The shop is simple.\n\n', '\nThe kiosk is not.\n\n'),
    'two labels that are items': twice('- Shop:\n', '- Kiosk:\n'),
    'two tags': twice('<shop>\n\n', '\n</shop>\n<kiosk>\n\n'),
    'a copy of generated text': index(
      `<!-- BEGIN auto-generated -->\n- ${FACT}\n<!-- END auto-generated -->\n- ${FACT}\n`,
    ),
    'two parents': index(`- Shop\n  - ${FACT}\n- Kiosk\n  - ${FACT}\n`),
    'two tables': index(['A', 'B'].map(head => `| ${head} | Rule |\n|-|-|\n| bills | ${FACT} |\n`).join('\n')),
    'a step that comes round twice': index(`1. ${FACT}\n2. Close the books\n3. ${FACT}\n`),
    'a paragraph that goes on from two others': {
      'CLAUDE.md': `To release, tag.\n\n${FACT}.\n\nTo undo, revert.\n\n${FACT}.\n`,
    },
    'two notes with subjects of their own': {
      'memory/shop.md': `Shop.\n\n${FACT}`,
      'memory/kiosk.md': `Kiosk.\n\n${FACT}`,
    },
    'two rules': { '.claude/rules/shop.md': FACT, '.claude/rules/kiosk.md': FACT },
    'a copy with details nested in it': { 'CLAUDE.md': FACT, ...index(`- ${FACT}\n  - Drafts carry a letter`) },
    'a copy with its reason': { 'CLAUDE.md': FACT, ...index(`${FACT}\n\n**Why:** the auditor asks.`) },
    'a package that restates a rule': { 'CLAUDE.md': FACT, 'web/CLAUDE.md': FACT },
  })) {
    it(`only hints at ${name}`, async () => {
      const box = sandbox(files);
      assert.deepEqual(
        (await findingsOf(box, 'duplicate')).map(({ severity }) => severity),
        ['hint'],
      );
      assert.deepEqual(
        (await offers(box)).filter(offer => offer.includes('duplicate')),
        [],
      );
    });
  }

  for (const [name, files] of Object.entries({
    'two subagents': { ...agent('tester', FACT), ...agent('writer', FACT) },
    "the user's instructions and the project's": { 'CLAUDE.md': FACT, '~/.claude/CLAUDE.md': FACT },
    'the instructions of two packages': { 'web/CLAUDE.md': FACT, 'api/CLAUDE.md': FACT },
    'an index line and its note': { ...index(`- [Invoices](invoices.md) — ${FACT}`), 'memory/invoices.md': FACT },
    'options that differ in case': index('- Clean up with `git branch -d`\n- Clean up with `git branch -D`'),
    'the same outside a code span': index('- Clean up with git branch -d\n- Clean up with git branch -D'),
    'markup and a repeated reason': index(
      '<br>\n\n<br>\n\n</details>\n\n</details>\n\nWhy: the tax office asks.\n\nWhy: the tax office asks.',
    ),
    'a short field under each heading': index('## Cart\n- Risk: low\n## Search\n- Risk: low\n'),
  })) {
    it(`stays quiet on ${name}`, async () => assert.deepEqual(await repeats(files), []));
  }

  it('never warns of the same words around two links', async () => {
    const found = await repeats({
      'CLAUDE.md': '- Read [the release guide](https://a.example)\n- Read [the release guide](https://b.example)',
    });
    assert.deepEqual(
      found.filter(each => each.startsWith('warning')),
      [],
    );
  });
});
