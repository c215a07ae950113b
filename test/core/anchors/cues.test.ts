import assert from 'node:assert/strict';
import { aged } from '../../support/anchors';
import { findingsOf, offers } from '../../support/check';

const NAME = '`src/coupons.ts`';
const DROP = { 'src/coupons.ts': null };
const CASES = {
  warning: [
    `Discounts are in ${NAME}.`,
    `Discounts were slow. They are in ${NAME}.`,
    `Unused coupons are swept by ${NAME}.`,
    `The legacy ${NAME} rounds down.`,
    `Never import ${NAME} twice.`,
    `Call \`removed()\` from ${NAME}.`,
    `# Renamed things\n## Discounts\nThey are in ${NAME}.`,
    `割引は ${NAME} にある。`,
  ],
  hint: [
    `We deleted ${NAME}.`,
    `~~Discounts are in ${NAME}.~~`,
    `## Files reviewed\n${NAME}`,
    `## 2026-02-01 — second review\n${NAME} rounds twice.`,
    `Checked ${NAME} on 2026-02-01.`,
    `## Roadmap\nSplit ${NAME}.`,
    `These were slow:\n- ${NAME}`,
    `> Outdated: kept for the record.\n\nDiscounts are in ${NAME}.`,
    `## Discounts (${NAME})\nTen percent.`,
    `${NAME} 已删除。`,
    `**Why:** ${NAME} rounds twice.`,
    `Answer like this: “I suggest that we split ${NAME} in two”.`,
    `${NAME} wurde entfernt.`,
  ],
};

const severities = async box => (await findingsOf(box, 'stale-path')).map(({ severity }) => severity);

describe('a cue lowers a warning and never hides it', () => {
  const notes = Object.values(CASES).flat();
  let findings;
  before(async () => {
    const memory = Object.fromEntries(notes.map((text, at) => [`memory/n${at}.md`, `${text}\n`]));
    findings = await findingsOf(aged(memory, DROP), 'stale-path');
  });
  for (const [expected, texts] of Object.entries(CASES)) {
    for (const text of texts) {
      it(`gives a ${expected} for ${JSON.stringify(text)}`, () => {
        const own = findings.filter(({ file }) => file.endsWith(`n${notes.indexOf(text)}.md`));
        assert.equal(own.map(({ severity }) => severity).join(), expected);
      });
    }
  }
});

describe('the order of a line and a change', () => {
  it('makes a hint of any line that was written after the change, in any language', async () => {
    const box = aged({}, DROP);
    box.commit('2026-03-11', { 'CLAUDE.md': `- ${NAME} on poistettu.\n- Discounts are in ${NAME}.\n` });
    assert.deepEqual([await severities(box), await offers(box)], [['hint', 'hint'], []]);
  });

  it('makes a hint of a line that was edited with the change', async () => {
    const box = aged({}, {}, { 'CLAUDE.md': `- Be brief.\n- Alennukset ovat tiedostossa ${NAME}.\n` });
    box.commit('2026-04-01', { ...DROP, 'CLAUDE.md': `- Be brief.\n- Alennukset olivat tiedostossa ${NAME}.\n` });
    assert.deepEqual(await severities(box), ['hint']);
  });

  it('asks, and heeds a denial, where the line may be of any age', async () => {
    const box = aged({}, DROP);
    box.write({ 'memory/MEMORY.md': `- Discounts are in ${NAME}.\n- There is no ${NAME}.\n` }, '2026-05-01');
    assert.deepEqual(
      [await severities(box), await offers(box)],
      [['warning', 'hint'], ['ask-outdated? archive leave']],
    );
  });
});
