import assert from 'node:assert/strict';
import { aged } from '../../support/anchors';
import { findingsOf } from '../../support/check';

const NAME = '`src/coupons.ts`';
const CASES = {
  warning: [
    `Discounts are in ${NAME}.`,
    `Discounts were slow. They are in ${NAME}.`,
    `Discounts moved to ${NAME}.`,
    `Keep files small, e.g. ${NAME}.`,
    `${NAME} — the former rules for discounts (two were dropped)`,
    `## Prompt templates\nThey are filled in ${NAME}.`,
    `Call \`removed()\` from ${NAME}.`,
    `割引は ${NAME} にある。`,
  ],
  hint: [
    `The legacy ${NAME} rounds down.`,
    `## Files reviewed\n${NAME}`,
    `## 2026-02-01 — second review\n${NAME} rounds twice.`,
    `${NAME} → \`deals.ts\``,
    `## Roadmap\nSplit ${NAME}.`,
    `Replace the three rules in ${NAME} with a table.`,
    `The kiosk is a separate repo. Its discounts are in ${NAME}.`,
  ],
  nothing: [
    `We deleted ${NAME}.`,
    `${NAME} — deleted in spring`,
    `~~Discounts are in ${NAME}.~~`,
    `There is no ${NAME}.`,
    `Do not import or keep any ${NAME}.`,
    `The table replaces ${NAME}.`,
    `The source changed from ${NAME} to a table.`,
    `> Outdated: kept for the record.\n\nDiscounts are in ${NAME}.`,
    `${NAME} 已删除。`,
    `昨天删掉 ${NAME}。`,
    `${NAME} wurde entfernt.`,
  ],
};

describe('reading the entry', () => {
  const notes = Object.values(CASES).flat();
  let findings;
  before(async () => {
    const memory = Object.fromEntries(notes.map((text, at) => [`memory/n${at}.md`, `${text}\n`]));
    findings = await findingsOf(aged(memory, { 'src/coupons.ts': null }), 'stale-path');
  });
  for (const [expected, texts] of Object.entries(CASES)) {
    for (const text of texts) {
      it(`gives ${expected} for ${JSON.stringify(text)}`, () => {
        const own = findings.filter(({ file }) => file.endsWith(`n${notes.indexOf(text)}.md`));
        assert.equal(own.map(({ severity }) => severity).join() || 'nothing', expected);
      });
    }
  }

  it('reads a note that is named as a log as past', async () => {
    const text = `${NAME} rounds twice.\n`;
    const box = aged(
      { 'memory/review-log.md': text, 'memory/session_2026-02-01.md': text },
      { 'src/coupons.ts': null },
    );
    assert.deepEqual(
      (await findingsOf(box, 'stale-path')).map(({ severity }) => severity),
      ['hint', 'hint'],
    );
  });

  it('takes a bare folder, or a deed, from after the removal for no claim', async () => {
    const box = aged({}, { 'src/coupons.ts': null, 'src/jobs': null }, { 'src/jobs/mail.ts': 'mail();\n' });
    box.commit('2026-03-11', { 'CLAUDE.md': `- A feature may have \`jobs/\`.\n- Checked ${NAME} twice.\n` });
    assert.deepEqual(
      (await findingsOf(box, 'stale-path')).map(({ severity }) => severity),
      ['hint', 'hint'],
    );
  });

  it('carries the past tense through an entry, and no further', async () => {
    const memory = `- The legacy ${NAME} rounds down. \`applyCoupon()\` does it.\n- Call \`applyCoupon()\` last.`;
    const found = await findingsOf(aged(memory, { 'src/coupons.ts': null }), 'stale-symbol');
    assert.deepEqual(
      found.map(({ severity }) => severity),
      ['hint', 'warning'],
    );
  });

  it('needs the plainest words where the name had gone before the line was written', async () => {
    const box = aged({}, { 'src/coupons.ts': null });
    box.commit('2026-03-11', {
      '.claude/memory/MEMORY.md': `- Discounts are in ${NAME}.\n- Mind src/coupons.ts.\n\n## Since the refactor\n- Mind ${NAME}.\n`,
    });
    assert.deepEqual(
      (await findingsOf(box, 'stale-path')).map(({ severity }) => severity),
      ['warning', 'hint', 'hint'],
    );
  });
});
