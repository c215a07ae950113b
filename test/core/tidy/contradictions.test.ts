import assert from 'node:assert/strict';
import { applyChanges, draftsOf, findingsOf } from '../../support/check';
import { sandbox } from '../../support/sandbox';

const INDEX = 'memory/MEMORY.md';
const [LOW, HIGH] = ['The upload limit is 5 MB.', 'The upload limit is 20 MB.'];
const note = (metadata, body) => `---\nname: limit\nmetadata:\n  ${metadata.join('\n  ')}\n---\n${body}\n`;

async function plan(box) {
  const drafts = (await draftsOf(box)).filter(({ kind }) => /contradiction|index-line/.test(kind));
  assert.equal(drafts.length, 1);
  assert.equal(drafts[0].bulk, false);
  return drafts[0];
}

async function accept(box) {
  const draft = await plan(box);
  applyChanges(box, draft.changes);
  assert.deepEqual(await findingsOf(box, 'contradiction'), []);
  return draft;
}

describe('planning for contradictions', () => {
  it('lets CLAUDE.md outrank a newer note, which goes with its reasons and its index line', async () => {
    const box = sandbox({
      'CLAUDE.md': LOW,
      [INDEX]: '- Ship on time\n- [Limit](limit.md) — uploads\n',
      'memory/limit.md': note(['modified: 2026-11-30'], `${HIGH}\n\n**Why:** videos.`),
    });
    const { changes, reliesOn } = await accept(box);
    assert.equal(box.exists('memory/limit.md'), false);
    assert.equal(box.read(INDEX), '- Ship on time\n');
    assert.deepEqual(changes[0].retire.successor, { text: LOW, file: box.path('CLAUDE.md') });
    assert.equal(reliesOn[0].file, box.path('CLAUDE.md'));
  });

  it('lets the repository outrank CLAUDE.md', async () => {
    const box = sandbox({ [INDEX]: '- Tax rates live in `tax.yml`\n' });
    box.commit('2026-01-01', { 'tax.yml': '', 'CLAUDE.md': '- Ship on time\n- Tax rates live in `rates.yml`\n' });
    await accept(box);
    assert.equal(box.read('CLAUDE.md'), '- Ship on time\n');
  });

  for (const [stays, goes] of [
    ['human', 'agent'],
    ['agent', 'tool'],
  ]) {
    it(`lets a note from ${stays} outrank a newer one from ${goes}`, async () => {
      const box = sandbox({
        'memory/a.md': note([`source: ${goes}`, 'modified: 2026-11-01'], HIGH),
        'memory/b.md': note([`source: ${stays}`, 'modified: 2026-01-01'], LOW),
      });
      await accept(box);
      assert.deepEqual([box.exists('memory/a.md'), box.exists('memory/b.md')], [false, true]);
    });
  }

  it('keeps the newer line, and what was nested in the older', async () => {
    const file = '.claude/memory/MEMORY.md';
    const box = sandbox().write({ 'a.txt': '' });
    box.commit('2026-01-01');
    box.commit('2026-02-01', { [file]: `- ${LOW}\n  - Avatars are resized\n` });
    box.commit('2026-03-01', { [file]: `- ${HIGH}\n- ${LOW}\n  - Avatars are resized\n` });
    assert.match((await accept(box)).why, /newer: 2026-03-01/);
    assert.equal(box.read(file), `- ${HIGH}\n- Avatars are resized\n`);
  });

  it('asks where only modification times differ, and each choice is an edit', async () => {
    const box = sandbox().write({ 'memory/a.md': LOW }, '2026-01-01').write({ 'memory/b.md': HIGH }, '2026-06-01');
    const { changes, choices } = await plan(box);
    assert.deepEqual(changes, []);
    assert.deepEqual(
      choices.map(choice => choice.changes[0].file),
      [box.path('memory/b.md'), box.path('memory/a.md')],
    );
  });

  it('never archives a pinned entry', async () => {
    const box = sandbox({ 'CLAUDE.md': LOW, [INDEX]: `- ${HIGH} <!-- pinned -->\n` });
    const { changes, choices } = await plan(box);
    const touched = [...changes, ...choices.flatMap(choice => choice.changes)].map(({ file }) => file);
    assert.ok(!touched.includes(box.path(INDEX)));
  });

  const edits = {
    'takes out only the disputed sentence': [
      { 'CLAUDE.md': LOW },
      `- Avatars are resized. ${HIGH}`,
      '- Avatars are resized.',
    ],
    'follows a rename': [
      { 'memory/a.md': '`fetchUser` was renamed to `loadUser`.' },
      '- Call `fetchUser()` for profiles',
      '- Call `loadUser()` for profiles',
    ],
    'updates the number in an index line': [
      { 'memory/a.md': HIGH },
      '- [Uploads](a.md) — at most 5 MB each',
      '- [Uploads](a.md) — at most 20 MB each',
    ],
    'updates the status in an index line': [
      { 'memory/a.md': 'Fixed in March.' },
      '- [Rounding](a.md) — still open',
      '- [Rounding](a.md) — Fixed in March.',
    ],
  };
  for (const [name, [files, before, after]] of Object.entries(edits)) {
    it(name, async () => {
      const box = sandbox({ ...files, [INDEX]: `${before}\n` });
      await accept(box);
      assert.equal(box.read(INDEX), `${after}\n`);
    });
  }

  it('makes one proposal of all that one entry outdates', async () => {
    const box = sandbox({
      [INDEX]: '- Ship on time\n\n## Guests\n\n- `cartToken` identifies guests\n- `cartToken` lasts a week\n',
      'memory/a.md': '`cartToken` was removed.',
    });
    assert.equal((await accept(box)).title, 'Archive 2 entries outdated by "cartToken was removed."');
    assert.equal(box.read(INDEX), '- Ship on time\n');
  });

  it('asks once where two sections disagree on several points', async () => {
    const box = sandbox({
      'memory/a.md': `# Media\n## Limits\n- ${LOW}\n- Signed links expire after 2 hours\n## Other\n- Ship on time\n`,
      'memory/b.md': `# Review\n## Storage\n- ${HIGH}\n- Signed links expire after 6 hours\n`,
    });
    const { title, choices } = await plan(box);
    assert.equal(title, 'Which is right: "Limits" or "Storage"?');
    applyChanges(box, choices[1].changes);
    assert.equal(box.read('memory/a.md'), '# Media\n## Other\n- Ship on time\n');
  });

  it('offers to take a removed name out of a list', async () => {
    const box = sandbox({
      [INDEX]: '- The checkout page shows: totals, `PromoBanner` slot, tax\n',
      'memory/a.md': '`PromoBanner` was removed.',
    });
    applyChanges(box, (await plan(box)).choices[0].changes);
    assert.equal(box.read(INDEX), '- The checkout page shows: totals, tax\n');
  });

  it('lets a file in the repository prove that something is no longer missing', async () => {
    const box = sandbox({ [INDEX]: '- No `gift_card` table\n- `007_gift_card.sql` creates the table\n' });
    box.commit('2026-01-01', { 'db/007_gift_card.sql': '' });
    assert.match((await accept(box)).why, /The repository has 007_gift_card\.sql/);
    assert.equal(box.read(INDEX), '- `007_gift_card.sql` creates the table\n');
  });

  it('asks for new words where a removed name is one detail among others', async () => {
    const box = sandbox({
      [INDEX]: '- The checkout page shows totals, tax and the `PromoBanner`\n',
      'memory/a.md': '`PromoBanner` was removed.',
    });
    assert.equal((await plan(box)).typed.format, 'text');
  });
});
