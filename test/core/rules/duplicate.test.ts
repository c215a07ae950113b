import assert from 'node:assert/strict';
import path from 'node:path';
import { findingsOf } from '../../support/check';
import { sandbox } from '../../support/sandbox';

const at = ({ file, line }) => `${path.basename(file)}:${line}`;
const groups = async files =>
  (await findingsOf(sandbox(files), 'duplicate')).map(finding => [finding, ...finding.related].map(at).join(' '));
const index = text => ({ 'memory/MEMORY.md': text });
const agent = (name, text) => ({
  [`.claude/agents/${name}.md`]: `---\nname: ${name}\ndescription: Helps\nmemory: project\n---\n`,
  [`.claude/agent-memory/${name}/MEMORY.md`]: text,
});
const FACT = 'Invoices are numbered per calendar year';

describe('duplicate', () => {
  it('never takes a note for a repeat of an index line that names it without a link', async () => {
    for (const opening of ['billing.md', '`billing.md`', '[[billing]]']) {
      assert.deepEqual(await groups({ ...index(`- ${opening} — ${FACT}\n`), 'memory/billing.md': `${FACT}.\n` }), []);
    }
  });

  it('never takes a note for a repeat of its index line, however the link spells its name', async () => {
    const spellings = {
      'caf%C3%A9.md': 'café.md',
      'a%28b%29.md': 'a(b).md',
      'café.md': 'cafe\u0301.md',
      'é%20100%.md': 'é 100%.md',
    };
    for (const [link, name] of Object.entries(spellings)) {
      assert.deepEqual(
        await groups({ ...index(`- [Invoices](${link}) — ${FACT}\n`), [`memory/${name}`]: `${FACT}.\n` }),
        [],
      );
    }
  });

  it('reports a group once, on the memory copy, with all its sources', async () => {
    const files = {
      'CLAUDE.md': `- ${FACT}\n`,
      'memory/MEMORY.md': `- ${FACT}.\n- [Billing](billing.md)\n`,
      'memory/billing.md': 'We number invoices per calendar year.\n',
    };
    assert.deepEqual(await groups(files), ['MEMORY.md:1 CLAUDE.md:1 billing.md:1']);
  });

  it('finds one claim behind different reasons', async () => {
    const text =
      '- Seed the search index nightly, because deploys wipe it\n- Always seed the search index nightly; support relies on fresh results\n';
    assert.equal((await groups(index(text))).length, 1);
  });

  it('reads CRLF, a byte-order mark and decomposed letters like clean text', async () => {
    const fact = '- Die Größe der Anhänge prüfen wir serverseitig';
    assert.deepEqual(await groups(index(`\uFEFF${fact}\r\n${fact.normalize('NFD')}\r\n`)), ['MEMORY.md:2 MEMORY.md:1']);
  });

  it('finds a copy among thousands of entries with the same few words', async () => {
    const lines = Array.from(
      { length: 1500 },
      (_, n) => `- Shard ${n % 40} of region ${Math.floor(n / 40)} is backed up`,
    );
    assert.deepEqual(await groups(index([...lines, lines[3]].join('\n'))), ['MEMORY.md:1501 MEMORY.md:4']);
  });

  it('never lets a vague entry join two that differ in a number', async () => {
    const text = ['', ' after 30 days', ' after 90 days'].map(
      end => `- Audit logs are purged from the warehouse${end}\n`,
    );
    for (const group of await groups(index(text.join(''))))
      assert.ok(!(group.includes(':2') && group.includes(':3')), group);
  });

  it("compares a subagent's memory with the instructions", async () => {
    assert.deepEqual(await groups({ 'CLAUDE.md': FACT, ...agent('tester', FACT) }), ['MEMORY.md:1 CLAUDE.md:1']);
  });

  const account = (...sections) =>
    [...sections, '## Rest', ...[...'abcdefgh'].map(letter => `- item${letter}`)].join('\n');
  const loose = {
    'an account that comes back to a point': {
      'memory/a.md': account('## Findings', `- ${FACT}`, '## Summary', `- ${FACT} by the billing job`),
    },
    'two accounts that touch on one thing': {
      'memory/a.md': account(`- ${FACT}. Drafts carry letters.`),
      'memory/b.md': account(`- ${FACT}; auditors insist.`).replaceAll('item', 'thing'),
    },
    'a step of two procedures': index('## New page\n1. Add a translation key\n## New mail\n1. Add a translation key\n'),
    'an instruction with details nested in it': { 'CLAUDE.md': FACT, ...index(`- ${FACT}\n  - Drafts carry a letter`) },
    'a package that restates a rule': { 'CLAUDE.md': FACT, 'web/CLAUDE.md': `${FACT} (see billing)` },
    'a row about something else': {
      ...index(`- ${FACT}`),
      'memory/a.md': `| Key | Meaning |\n|-|-|\n| counter | ${FACT} |`,
    },
    'a claim that is only granted': {
      ...index(`- ${FACT} and shop`),
      'memory/a.md': `${FACT} and shop, but refunds restart.`,
    },
  };
  for (const [name, files] of Object.entries(loose)) {
    it(`only hints at ${name}`, async () => {
      const findings = await findingsOf(sandbox(files), 'duplicate');
      assert.deepEqual(
        findings.map(({ severity }) => severity),
        ['hint'],
      );
    });
  }

  it('tells two files of one name apart', async () => {
    const [{ message }] = await findingsOf(sandbox({ 'CLAUDE.md': FACT, 'web/CLAUDE.md': FACT }), 'duplicate');
    assert.match(message, /^Says the same as shop\/CLAUDE\.md:1/);
  });

  const quiet = {
    'two subagents': { ...agent('tester', FACT), ...agent('writer', FACT) },
    "the user's instructions and the project's": { 'CLAUDE.md': FACT, '~/.claude/CLAUDE.md': FACT },
    'the instructions of two packages': { 'web/CLAUDE.md': FACT, 'api/CLAUDE.md': FACT },
    'an index line and its note': { ...index(`- [Invoices](invoices.md) — ${FACT}`), 'memory/invoices.md': FACT },
    'a form filled in under each heading': index(
      ['Cart', 'Search', 'Login'].map(name => `## ${name}\n- Risk: very low overall\n`).join(''),
    ),
    'two settings': index('## Staging\n- Backups run every night\n## Production\n- Backups run every night\n'),
    'two components': index(
      '## CartView\n- Lacks a loading spinner state\n## OrderView\n- Lacks a loading spinner state\n',
    ),
    'a plan and a fact': index('## Today\n- Receipts go out by mail\n## Ideas\n- Receipts go out by mail\n'),
    'a do and a do not': index("## Do\n- Mock the payment gateway\n## Don't\n- Mock the payment gateway\n"),
    'cases listed side by side': index(
      '- Cart: wide grid, grey border, small shadow\n- Search: wide grid, grey border, small shadow, cart icon\n',
    ),
    'two files of one folder': index(
      '- Home: `src/shop/web/pages/`\n\n# Other\n- Home: `src/shop/web/pages/cart.ts`\n',
    ),
    'cross-references': {
      'memory/a.md': 'See [[tax-rules]], [[price-rounding]].',
      'memory/b.md': 'See [[tax-rules]], [[price-rounding]].',
    },
    'two signposts to one note': {
      'memory/a.md': '- [[tax-rules]] — rates, zones and rounding',
      'memory/b.md': '- [[tax-rules]] — rates, zones and rounding',
    },
    'two lead-ins': index(
      'In the hosting dashboard, set these mail secrets:\n\n- A\n\nIn the hosting dashboard, set these mail secrets:\n\n- B\n',
    ),
    'records in one flat list': index(
      ['Cart', 'Order', 'Stock']
        .map(name => `- Purpose: ${name}\n- Shape: abstract base class; see \`${name}Test\`\n`)
        .join(''),
    ),
    stamps: {
      'memory/a.md': 'Last updated: 2026-03-01 (full scan of the shop)',
      'memory/b.md': 'Last updated: 2026-03-01 (full scan of the shop)',
    },
    'a bare name': index('Guide to the shop tax tables.\n\n## Needs\n\n- `@shop/tax-tables`\n'),
    'two records of a log': index(
      '- 2026-03-01, main: green\n  - 4 skipped\n- 2026-03-01, main: green\n  - Slow start\n',
    ),
    'two commands in a list': index('- `npm run build` - build for release\n- `npm run serve` - serve release build\n'),
    'a right and a wrong way': index('- ❌ `total: number | null`\n- ✅ `total?: number`\n'),
    'other quoted words': index(
      'Leave the "App" suffix out of class names\n\nLeave the "Repo" suffix out of class names\n',
    ),
    'struck-through text': index(`- ~~${FACT}~~\n- ${FACT}\n`),
    'one reason for two facts': {
      'memory/a.md': 'Keep builds small.\n\n**Why:** the shared runner has little disk space.',
      'memory/b.md': 'Prune old images.\n\n**Why:** the shared runner has little disk space.',
    },
  };
  for (const [name, files] of Object.entries(quiet)) {
    it(`stays quiet on ${name}`, async () => assert.deepEqual(await groups(files), []));
  }
});
