import assert from 'node:assert/strict';
import { accept } from '../../src/app/decide';
import { TOKEN } from '../support/lifecycle';
import { propose, remove, replace, tree } from '../support/review';
import { dialog, menuOf, pickLabels, viewMenu } from './support/panels';
import { sharedEditor } from './support/shared';
import { lines } from './support/shop';
import { eventually } from './support/workbench';

const INDEX = 'memory/MEMORY.md';
const MEMORY = {
  [INDEX]: lines('- Queues run on Redis.', '- [Freeze](freeze.md): no deploys', '- [Setup](setup.md): first run'),
  'memory/freeze.md': '\uFEFFNo deploys in December.\r\n',
  'memory/setup.md': 'Run [this](command:workbench.action.quit) first.\n',
};

describe('archive and history', () => {
  const editor = sharedEditor(box => box.write(MEMORY));
  const row = text => editor.row('Memory', text);
  const refresh = () => editor.command('nightjar.refresh');
  const shownInDiff = text => editor.page.locator('.monaco-diff-editor .view-line', { hasText: text }).first();
  const done = () => editor.toast('Done: Re').waitFor();
  const agree = () => dialog(editor, 'files?').getByRole('button', { name: 'Restore', exact: true }).click();
  const apply = (...changes) => accept(editor.box.project(), propose(editor.box, changes));

  async function openArchived(words, label) {
    await editor.palette('Nightjar: Browse the Archive…');
    await editor.page.locator('.quick-input-title', { hasText: 'Archive' }).waitFor();
    await editor.page.keyboard.type(words);
    await eventually(async () => assert.deepEqual(await pickLabels(editor), [label]));
    await editor.page.keyboard.press('Enter');
  }

  it('finds an archived note and restores it with its index line', async () => {
    await apply(remove('memory/freeze.md'), replace(INDEX, 2, []));
    await apply({ ...replace(INDEX, 1, []), retire: { reason: 'It is false.' } });
    await openArchived('december', 'freeze.md');
    await editor.activeTab('freeze.md (archived)').waitFor();
    assert.match((await editor.active()).text, /Comes back with it, in MEMORY.md: - \[Freeze\]/);
    await editor.titleButton('Restore from the Archive').click();
    await editor.toast('Done: Restore freeze.md').waitFor();
    assert.equal(editor.box.read('memory/freeze.md'), MEMORY['memory/freeze.md']);
    assert.match(editor.box.read(INDEX), /\[Freeze\]/);
  });

  it('follows a superseded decision to the one that holds today', async () => {
    for (const text of ['Queues run on RabbitMQ.', 'Queues run on Postgres.']) {
      await apply({ ...replace(INDEX, 1, [`- ${text}`]), retire: { reason: 'It changed.', successor: { text } } });
    }
    await openArchived('redis', 'Queues run on Redis.');
    await editor.activeTab('(superseded)').waitFor();
    assert.match((await editor.active()).text, /Replaced by: .*RabbitMQ\.\nThen by: .*Postgres/);
    await editor.screenshot('archived');
    await editor.palette('Nightjar: Go to What Replaced This');
    await eventually(async () => assert.match((await editor.active()).text, /─\n- Queues run on RabbitMQ/));
    await editor.titleButton('Go to What Replaced This').click();
    await eventually(async () => assert.equal((await editor.active()).file, editor.box.path(INDEX)));
  });

  it('shows quarantined text as plain text, and releases it only after asking', async () => {
    await apply(remove('memory/setup.md', { reason: 'It came from a web page.', quarantined: true }));
    await openArchived('web page', 'setup.md');
    await editor.titleButton('Release from Quarantine…').waitFor();
    assert.equal(await editor.titleButton('Restore from the Archive').count(), 0);
    assert.equal(await editor.host(vscode => vscode.window.activeTextEditor.document.languageId), 'nightjar-text');
    await editor.titleButton('Release from Quarantine…').click();
    await dialog(editor, 'It came from a web page.').waitFor();
    assert.equal(editor.box.exists('memory/setup.md'), false);
    await dialog(editor, 'Release this').getByRole('button', { name: 'Release' }).click();
    await done();
    assert.equal(editor.box.read('memory/setup.md'), MEMORY['memory/setup.md']);
  });

  it("shows a note's history as diffs, and restores that note alone", async () => {
    editor.box.write({ 'memory/freeze.md': 'Deploy at will.\n', 'memory/setup.md': 'Nothing to do.\n' });
    await editor.open('memory/freeze.md');
    await editor.palette('Nightjar: Show History of This Note…');
    await editor.quickRow('freeze.md edited').waitFor();
    await editor.screenshot('history');
    await editor.quickRow('freeze.md edited').click();
    await shownInDiff('December').waitFor();
    await editor.titleButton('Restore to Before This Change…').click();
    await eventually(async () => assert.deepEqual(await pickLabels(editor), ['freeze.md', 'All of Auto memory']));
    await editor.screenshot('restore');
    await editor.page.keyboard.press('Enter');
    await done();
    assert.equal(editor.box.read('memory/freeze.md'), MEMORY['memory/freeze.md']);
    assert.equal(editor.box.read('memory/setup.md'), 'Nothing to do.\n');
  });

  it("shows a row's history from its menu, and all of it from the view's, whichever row has the focus", async () => {
    const title = text => editor.page.locator('.quick-input-title', { hasText: text }).waitFor();
    await editor.clickRow(row(/Auto memory.*lines/));
    await (await viewMenu(editor, 'Memory')).choose('Show History…');
    await title('History of All Memory');
    await editor.closeAll();
    await (await menuOf(editor, row(/Auto memory.*lines/))).choose('Show History…');
    await title('History of Auto memory');
  });

  it('restores a whole store from the history', async () => {
    const before = tree(editor.box.path('memory'));
    editor.box.write({ 'memory/freeze.md': null, 'memory/new.md': 'Fresh.\n', [INDEX]: '- [New](new.md)\n' });
    await editor.palette('Nightjar: Show History…');
    await editor.quickRow('new.md created').click();
    await editor.titleButton('Restore to Before This Change…').click();
    await editor.quickRow('All of Auto memory').click();
    await dialog(editor, 'new.md goes to the archive').getByRole('button', { name: 'Show Diff' }).click();
    await editor.activeTab('What Restoring Changes').waitFor();
    await shownInDiff('Fresh').waitFor();
    await editor.toast('Restore 3 files?').waitFor();
    await editor.titleButton('Restore to Before This Change…').waitFor();
    await editor.screenshot('restore diff');
    assert.equal(editor.box.exists('memory/new.md'), true);
    await editor.toast('Restore 3 files?').getByRole('button', { name: 'Restore' }).click();
    await done();
    assert.deepEqual(tree(editor.box.path('memory')), before);
  });

  it('tells what changed since the last look, until that has been seen', async () => {
    editor.box.write({ 'memory/freeze.md': 'Deploy at will.\n', 'memory/new.md': 'Fresh.\n' });
    await refresh();
    await editor.clickRow(row(/Since you last looked.*2 notes/));
    await editor.activeTab('Since You Last Looked').waitFor();
    await shownInDiff('Fresh').waitFor();
    await editor.screenshot('news');
    await row('Since you last looked').waitFor({ state: 'hidden' });
  });

  it('warns when a store is wiped from outside, and brings back every byte', async () => {
    const before = tree(editor.box.path('memory'));
    await row(/Auto memory.*lines/).waitFor();
    editor.box.write({ memory: null, 'CLAUDE.md': 'Written since.\n' });
    await refresh();
    await row('3 notes vanished at once').waitFor();
    await editor.screenshot('vanished');
    await editor.toast('3 notes vanished').getByRole('button', { name: 'Restore' }).click();
    await dialog(editor, 'setup.md comes back').waitFor();
    await editor.screenshot('rescue');
    await agree();
    await done();
    assert.deepEqual([tree(editor.box.path('memory')), editor.box.exists('CLAUDE.md')], [before, true]);
    await row('vanished').waitFor({ state: 'hidden' });
  });

  it('brings back the text that a placeholder replaced', async () => {
    const whole = lines('- Tabs.', '- No globals.', '- Small commits.', '- Ask before a deploy.');
    for (const text of [whole, lines('- Tabs.', '(rest unchanged)')]) {
      editor.box.write({ 'memory/setup.md': text });
      await refresh();
    }
    await editor.toast('Most of setup.md vanished').getByRole('button', { name: 'Restore' }).click();
    await done();
    assert.equal(editor.box.read('memory/setup.md'), whole);
  });

  it('still offers the way back from the diff of what vanished', async () => {
    await row(/Auto memory.*lines/).waitFor();
    editor.box.write({ memory: null });
    await refresh();
    await editor.toast('3 notes vanished').getByRole('button', { name: 'Show Changes' }).click();
    await row('vanished').waitFor({ state: 'hidden' });
    await editor.titleButton('Restore to Before This Change…').click();
    await agree();
    await done();
    assert.equal(editor.box.read(INDEX), MEMORY[INDEX]);
  });

  it('masks a leaked secret in the history, and purges it', async () => {
    const stored = () => JSON.stringify(tree(editor.box.env.NIGHTJAR_HOME));
    for (const text of [`Sign in with ${TOKEN}.\n`, 'Ask for the token.\n']) {
      editor.box.write({ 'memory/setup.md': text });
      await refresh();
    }
    await editor.palette('Nightjar: Show History…');
    await editor.quickRow('setup.md edited').click();
    await shownInDiff(/Sign.in.with.\[secret\]/).waitFor();
    assert.ok(stored().includes(TOKEN));

    await editor.palette('Nightjar: Purge Secrets from History…');
    await editor.quickRow('Every credential').click();
    await dialog(editor, 'cannot be undone').getByRole('button', { name: 'Purge' }).click();
    await editor.toast('Removed 1 secret').waitFor();
    assert.ok(!stored().includes(TOKEN));
  });
});
