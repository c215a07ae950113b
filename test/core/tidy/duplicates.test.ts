import assert from 'node:assert/strict';
import { checkProject } from '../../../src/checks/check';
import { planQuickFix } from '../../../src/dream/tidy';
import { combine, detailsBeyond } from '../../../src/dream/tidy/pairs/wording';
import { applyChanges, draftsOf, findingsOf } from '../../support/check';
import { sandbox } from '../../support/sandbox';

const FACT = 'Invoices are numbered per calendar year';
const INDEX = 'memory/MEMORY.md';

async function plan(files) {
  const box = sandbox(files);
  const drafts = (await draftsOf(box)).filter(({ kind }) => kind.includes('duplicate'));
  assert.equal(drafts.length, 1);
  return { box, draft: drafts[0] };
}

async function accept(files) {
  const { box, draft } = await plan(files);
  applyChanges(box, draft.changes);
  assert.deepEqual(await findingsOf(box, 'duplicate'), []);
  return { box, draft };
}

describe('planning for duplicates', () => {
  for (const mark of ['expires: 2099-01-01', 'pinned: true']) {
    it(`keeps the note that has "${mark}", and drops its bare copy from the index`, async () => {
      const { box } = await accept({
        [INDEX]: `- ${FACT}\n- [Numbers](numbers.md)\n`,
        'memory/numbers.md': `---\nmetadata:\n  ${mark}\n---\n${FACT}\n`,
      });
      assert.equal(box.read(INDEX), '- [Numbers](numbers.md)\n');
    });
  }

  it('takes an index line that was moved to a note for no copy of what it leads to', async () => {
    const box = sandbox({
      [INDEX]: '- [More](more.md)\n',
      'memory/more.md': `- [Invoices](numbers.md) — ${FACT}\n`,
      'memory/numbers.md': `${FACT}\n`,
    });
    assert.deepEqual(await findingsOf(box, 'duplicate'), []);
  });

  it('drops the exact memory copy in bulk, and relies on CLAUDE.md', async () => {
    const { box, draft } = await accept({
      'CLAUDE.md': `- ${FACT}\n`,
      [INDEX]: `- Ship on time\n\n## Billing\n\n- ${FACT}.\n`,
    });
    assert.equal(box.read(INDEX), '- Ship on time\n');
    assert.equal(draft.bulk, true);
    assert.deepEqual(draft.reliesOn, [{ file: box.path('CLAUDE.md'), line: 1, endLine: 1 }]);
    assert.equal(draft.changes[0].retire.successor.text, FACT);
  });

  it('leaves a paraphrase to be accepted by name', async () => {
    const { draft } = await accept({ [INDEX]: `- ${FACT}\n- We number invoices per calendar year\n` });
    assert.equal(draft.bulk, false);
  });

  const merges = [
    [
      `${FACT}, because the auditor asks`,
      `${FACT} (see \`src/tax.ts\`)`,
      `${FACT}, because the auditor asks (see \`src/tax.ts\`)`,
    ],
    [
      `${FACT}. Drafts carry a letter.`,
      `${FACT}; gaps are forbidden by law`,
      `${FACT} — gaps are forbidden by law. Drafts carry a letter.`,
    ],
    [
      `${FACT} because auditors insist on it`,
      `${FACT}, since Spain demands that`,
      `${FACT} because auditors insist on it, and since Spain demands that`,
    ],
    [
      '发票按自然年编号。审计要求如此。',
      '发票按自然年编号。草稿另有前缀。',
      '发票按自然年编号。审计要求如此。草稿另有前缀。',
    ],
  ];
  for (const [first, second, merged] of merges) {
    it(`keeps every detail: ${merged}`, async () => {
      const { box, draft } = await accept({ [INDEX]: `- ${first}\n- ${second}\n` });
      assert.equal(box.read(INDEX), `- ${merged}\n`);
      assert.equal(draft.bulk, false);
    });
  }

  it('keeps the loaded copy, with the detail of the one past the cut', async () => {
    const filler = Array.from({ length: 200 }, (_, n) => `- item${n}`);
    const { box } = await accept({ [INDEX]: [`- ${FACT}`, ...filler, `- ${FACT}, because of audits`].join('\n') });
    assert.equal(box.read(INDEX), [`- ${FACT}, because of audits`, ...filler, ''].join('\n'));
  });

  it('moves nested items under the entry that stays', async () => {
    const { box } = await accept({
      [INDEX]: `- ${FACT}\n  - Drafts carry a letter\n- Ship on time\n- ${FACT}\n    - Credit notes count too\n`,
    });
    assert.equal(box.read(INDEX), `- ${FACT}\n  - Drafts carry a letter\n  - Credit notes count too\n- Ship on time\n`);
  });

  it('merges two notes of one fact with both reasons, and drops the index line of the emptied one', async () => {
    const { box } = await accept({
      [INDEX]: '- [A](a.md) — numbering\n- [B](b.md) — invoices\n',
      'memory/a.md': `${FACT}.\n\n**Why:** the auditor asks.\n`,
      'memory/b.md': `${FACT}.\n\n**Why:** Spanish law.\n`,
    });
    assert.equal(box.read('memory/a.md'), `${FACT}.\n\n**Why:** the auditor asks.\n\n**Why:** Spanish law.\n`);
    assert.equal(box.exists('memory/b.md'), false);
    assert.equal(box.read(INDEX), '- [A](a.md) — numbering\n');
  });

  it('trims from memory only the sentence that CLAUDE.md has', async () => {
    const { box } = await accept({ 'CLAUDE.md': `${FACT}.\n`, [INDEX]: `- ${FACT}. Drafts carry a letter.\n` });
    assert.equal(box.read(INDEX), '- Drafts carry a letter.\n');
    assert.equal(box.read('CLAUDE.md'), `${FACT}.\n`);
  });

  it("asks before it puts the agent's reason into CLAUDE.md", async () => {
    const { box, draft } = await plan({ 'CLAUDE.md': `- ${FACT}\n`, [INDEX]: `- ${FACT} because of audits\n` });
    assert.deepEqual(draft.changes, []);
    assert.deepEqual(
      draft.choices.map(({ id }) => id),
      ['merge', 'keep-1', 'leave'],
    );
    applyChanges(box, draft.choices[0].changes);
    assert.equal(box.read('CLAUDE.md'), `- ${FACT} because of audits\n`);
  });

  it('offers two wordings in a row only as the last way to keep both', async () => {
    const { draft } = await plan({
      [INDEX]:
        '- Invoices are numbered per calendar year and printed on blue paper\n- Invoices are always numbered per calendar year and printed on paper in Madrid\n',
    });
    assert.deepEqual(
      draft.choices.map(({ id }) => id),
      ['keep-1', 'keep-2', 'both', 'leave'],
    );
  });

  it('asks before it takes a step out of a procedure', async () => {
    const { draft } = await plan({
      [INDEX]: '- Flush the page cache\n',
      'memory/release.md': '1. Tag it\n2. Flush the page cache\n',
    });
    assert.equal(draft.kind, 'choose-duplicate');
  });

  const RULES = [FACT, 'Refunds go back to the same card', 'Carts expire after one idle week'];
  const list = (lines, mark = '-') => lines.map(line => `${mark} ${line}\n`).join('');

  it('makes one proposal of the repeats between two notes, and takes the heading that they leave empty', async () => {
    const { box, draft } = await accept({
      'CLAUDE.md': list(RULES),
      [INDEX]: `- Ship on time\n\n## Billing\n\n${list(RULES)}`,
    });
    assert.equal(draft.title, 'Remove 3 entries of MEMORY.md that repeat CLAUDE.md');
    assert.equal(draft.reliesOn.length, 3);
    assert.equal(box.read(INDEX), '- Ship on time\n');
  });

  it('makes one question of them where they are steps', async () => {
    const { box, draft } = await plan({ [INDEX]: `- Ship on time\n${list(RULES)}`, 'memory/a.md': list(RULES, '1.') });
    applyChanges(box, draft.choices.find(({ label }) => label === 'Keep only the wording in a.md').changes);
    assert.equal(box.read(INDEX), '- Ship on time\n');
  });

  it('asks rather than write two asides in a row', async () => {
    const { draft } = await plan({ [INDEX]: list([`${FACT} (tax law)`, `${FACT} (audit finding)`]) });
    assert.equal(draft.kind, 'choose-duplicate');
  });

  it('adds no remark to a caption, where it would be said of the whole', () => {
    assert.equal(combine('`cart.ts` — totals and coupons', '`cart.ts` has coupons — never tested'), undefined);
  });

  it('drops a plain copy before it asks about one that adds something', async () => {
    const { box, draft } = await plan({ 'CLAUDE.md': FACT, [INDEX]: list([`${FACT} because of audits`, FACT]) });
    applyChanges(box, draft.changes);
    assert.equal(box.read(INDEX), `- ${FACT} because of audits\n`);
  });

  it('asks before it takes a member out of a nested list', async () => {
    const { draft } = await plan({ [INDEX]: `- ${FACT}\n- Still without a test\n  - ${FACT}\n` });
    assert.equal(draft.kind, 'choose-duplicate');
  });

  it('counts a path as a detail, though the other has its words', () => {
    assert.deepEqual(detailsBeyond('`src/Cart/`: cart totals', 'Basket: cart totals'), ['src/Cart']);
  });

  it('asks about a step of a long note only through the quick fix', async () => {
    const steps = [FACT, ...[...'abcdefgh'].map(letter => `step${letter}`)];
    const box = sandbox({ [INDEX]: list([FACT]), 'memory/a.md': list(steps, '1.') });
    assert.deepEqual(await draftsOf(box, 'choose-duplicate'), []);
    const check = await checkProject(box.project());
    const [fix] = planQuickFix(
      check,
      check.findings.find(({ rule }) => rule === 'duplicate'),
    );
    assert.equal(fix.kind, 'choose-duplicate');
  });

  it('keeps the pinned copy', async () => {
    const { box } = await accept({ [INDEX]: `- ${FACT}\n- ${FACT} <!-- pinned -->\n` });
    assert.equal(box.read(INDEX), `- ${FACT} <!-- pinned -->\n`);
  });
});
