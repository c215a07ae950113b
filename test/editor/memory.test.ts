import assert from 'node:assert/strict';
import { sharedEditor } from './support/shared';
import { INDEX, lines, shop } from './support/shop';
import { eventually } from './support/workbench';

const longIndex = count => lines(...Array.from({ length: count }, (_, n) => `- Shelf ${n + 1} holds box ${n * 7}.`));

describe('the Memory view', () => {
  const editor = sharedEditor(shop);
  const row = text => editor.row('Memory', text);
  const unfold = async text => {
    if ((await row(text).getAttribute('aria-expanded')) === 'false')
      await row(text).locator('.monaco-tl-twistie').click();
  };

  it('opens with one row per store, auto memory first, and no notification', async () => {
    editor.box.write({ 'CLAUDE.md': 'Prices are cents.\n', '.claude/agent-memory/gone/MEMORY.md': '- Be brief.\n' });
    await row('gone').waitFor();
    await row('Instructions').waitFor();
    const rows = await editor.rows('Memory');
    assert.equal(rows.length, 3);
    assert.match(rows[0], /^Auto memory\s*10 \/ 200 lines · 0\.2 \/ 25 KB/);
    assert.match(await row('gone').getAttribute('aria-label'), /never loaded.*Loaded by nobody/);
    assert.equal(await editor.page.locator('.notification-toast').count(), 0);
  });

  it('shows sections, entries and their notes, and opens a row at its line', async () => {
    editor.box.write({ 'memory/orphan.md': 'Nobody links here.\n' });
    for (const text of ['Auto memory', 'Notes', 'Releases', 'releases.md', 'Not in the index', 'Code'])
      await unfold(text);
    await row('Tag the commit').waitFor();
    await row('orphan.md').waitFor();
    assert.match(await row('Requests go through').getAttribute('aria-label'), /stale-path.*src\/http\/client\.ts/);
    await row('rounds once').click();
    await eventually(async () =>
      assert.deepEqual(await editor.active(), { file: editor.box.path('memory/MEMORY.md'), text: INDEX, line: 6 }),
    );
  });

  it('shows problems only, on request', async () => {
    await editor.viewButton('Memory', 'Show Problems Only');
    try {
      await row('Requests go through').waitFor();
      const rows = await editor.rows('Memory');
      assert.deepEqual(
        rows.map(text => text.split(/\s/)[0]),
        ['Auto', 'Code', 'Requests'],
      );
    } finally {
      await editor.command('nightjar.showEverything');
    }
  });

  it('marks the cut in the tree, the status bar and the index', async () => {
    editor.box.write({ 'memory/MEMORY.md': `## Shelves\n${longIndex(199)}## Last\n- The newest fact.\n` });
    await editor.statusItem('Auto memory 101%').waitFor();
    await unfold('Auto memory');
    assert.match(await row('Last').innerText(), /never loaded/);
    assert.match(await row('stops reading here').innerText(), /1 entry never loaded/);
    await row('Last').click();
    const opacityOf = text =>
      editor.page.locator('.view-line span span', { hasText: text }).evaluate(span => getComputedStyle(span).opacity);
    await eventually(async () => assert.equal(await opacityOf(/newest/), '0.5'));
    assert.equal(await opacityOf(/Shelf\s199\s/), '1');
  });

  it('shows what the agent loads, without what is cut', async () => {
    editor.box.write({ 'memory/MEMORY.md': longIndex(205), 'CLAUDE.md': '<!-- hidden -->\nPrices are cents.\n' });
    await editor.palette('Nightjar: Show What the Agent Loads');
    await editor.activeTab('What the Agent Loads').waitFor();
    const { text } = await editor.active();
    assert.match(text, /KB.*CLAUDE\.md[^]*Prices are cents[^]*Shelf 200 /);
    assert.doesNotMatch(text, /Shelf 201 |hidden/);
  });

  it('names a fault in the project file, and recovers once it is mended', async () => {
    editor.box.write({ '.nightjar.json': '{ "rules": 3 }' });
    await row('.nightjar.json: rules').waitFor();
    editor.box.write({ '.nightjar.json': '{ "rules": { "stale-path": "off" } }' });
    await editor.statusItem('0 problems').waitFor();
  });

  it('keeps a store that the repository chose read-only until it is confirmed', async () => {
    const settings = JSON.stringify({ autoMemoryDirectory: editor.box.path('~/elsewhere') });
    editor.box.write({ '~/elsewhere/MEMORY.md': '- Be brief.\n', '.claude/settings.json': settings });
    await row('read-only').hover();
    await row('read-only').getByRole('button', { name: 'Confirm Store' }).click();
    await editor.page.locator('.monaco-dialog-box').getByRole('button', { name: 'Confirm' }).click();
    await row('read-only').waitFor({ state: 'detached' });
  });

  it('adds the folders of the setting', async () => {
    editor.box.write({ 'handbook/MEMORY.md': '- Be brief.\n' });
    await editor.configure('nightjar.memoryFolders', ['handbook']);
    try {
      await row('handbook').waitFor();
    } finally {
      await editor.configure('nightjar.memoryFolders', undefined);
    }
  });
});

describe('a project without memory', () => {
  const editor = sharedEditor(box => box.write({ 'README.md': '# Shop\n' }));

  it('says where it looked, offers the example, and notices the first note', async () => {
    await editor.row('Memory', 'Open the Example Project').waitFor();
    assert.match(await editor.row('Memory', 'Auto memory').innerText(), /~\/\.claude\/projects\/.*-shop\/memory/);
    editor.box.write({ 'memory/MEMORY.md': '- Be brief.\n' });
    await editor.row('Memory', '1 / 200 lines').waitFor();
  });

  it('leaves the commands that do not apply out of the palette', async () => {
    const titles = await editor.paletteTitles();
    assert.ok(titles.includes('Dream'), titles.join());
    assert.deepEqual(
      titles.filter(title => /Proposal|Undo|Confirm|Problems|Marks|Answer/.test(title)),
      [],
    );
  });
});
