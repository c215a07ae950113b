import assert from 'node:assert/strict';
import { ANSWER } from '../../src/edits/draft';
import { queue, replace } from './support/drafts';
import { sharedEditor } from './support/shared';
import { lines } from './support/shop';
import { eventually } from './support/workbench';

const INDEX = 'memory/MEMORY.md';
const BEFORE = lines('- one', '- two', '- three', '- [More](more.md)');

describe('review', () => {
  const editor = sharedEditor(box => box.write({ [INDEX]: BEFORE, 'memory/more.md': 'four\n' }));
  const row = text => editor.row('Proposals', text);
  const shout = (line, word, extra = {}) => ({
    title: `Shout ${word}`,
    changes: [replace(editor.box, INDEX, line, `- ${word.toUpperCase()}`)],
    ...extra,
  });
  const indexBecomes = text => eventually(() => assert.equal(editor.box.read(INDEX), text));
  async function offer(...drafts) {
    queue(editor.box, ...drafts);
    await editor.command('nightjar.refresh');
    await row(drafts[0].title).waitFor();
  }

  it('lists proposals queued elsewhere by harm, with reason and evidence', async () => {
    const evidence = [
      { quote: '- Two was wrong', commit: '3f2a1c9000' },
      { quote: 'more.md', file: editor.box.path('memory/more.md') },
    ];
    queue(editor.box, shout(1, 'one'), shout(2, 'two', { harm: 'false', why: 'It is false.', evidence }));
    await row('Shout one').waitFor();
    const rows = (await editor.rows('Proposals')).map(text => text.replace(/\s+/g, ' '));
    assert.match(rows.join('|'), /^Shout two ?false · It is false\.\|Two was wrong ?3f2a1c9\|more\.md\|Shout one/);
  });

  it('gives the reason and evidence in the diff itself', async () => {
    await offer(shout(2, 'two', { evidence: [{ quote: 'Two was wrong' }] }));
    await editor.clickRow(row('Shout two'));
    await editor.page.locator('.editor.modified .view-line span span', { hasText: 'TWO' }).last().hover();
    await editor.hover(/It reads better\.\s*Two was wrong/).waitFor();
  });

  it('folds all but the first ten', async () => {
    editor.box.write({ [INDEX]: lines(...Array.from({ length: 12 }, (_, n) => `- fact ${n}`)) });
    await offer(...Array.from({ length: 12 }, (_, n) => shout(n + 1, `word${n}`)));
    await editor.command('workbench.actions.treeView.nightjar.proposals.collapseAll');
    await editor.command('nightjar.proposals.focus');
    await editor.page.keyboard.press('End');
    assert.equal(await row('2 more').getAttribute('aria-expanded'), 'false');
    assert.equal(await row('2 more').getAttribute('aria-setsize'), '11');
  });

  it('walks the queue by keyboard: next, reject, accept', async () => {
    await offer(shout(1, 'one'), shout(2, 'two'), shout(3, 'three'));
    await editor.palette('Nightjar: Review All Proposals');
    for (const [title, key] of [
      ['Shout one', 'Alt+PageDown'],
      ['Shout two', 'ControlOrMeta+Shift+Backspace'],
      ['Shout three', 'ControlOrMeta+Enter'],
    ]) {
      await editor.activeTab(title).waitFor();
      await row(title).and(editor.page.locator('.selected')).waitFor();
      await editor.pane('Proposals').locator('.message', { hasText: 'It reads better.' }).waitFor();
      await editor.titleButton('Accept Proposal').waitFor();
      await editor.page.keyboard.press(key);
    }
    await editor.activeTab('Shout one').waitFor();
    assert.equal(editor.box.read(INDEX), BEFORE.replace('three', 'THREE'));
    assert.equal(await editor.page.locator('.tab').count(), 1);
  });

  it('shows the last of several proposals that are opened in quick succession', async () => {
    await offer(shout(1, 'one'), shout(2, 'two'), shout(3, 'three'));
    const ids = editor.box
      .cli(['proposals', '--json'])
      .json()
      .proposals.map(({ id }) => id);
    await editor.host(async (vscode, ids) => {
      const folder = vscode.workspace.workspaceFolders[0].uri.toString();
      await Promise.all(ids.map(id => vscode.commands.executeCommand('nightjar.openProposal', { folder, id })));
    }, ids);
    await editor.activeTab('Shout three').waitFor();
    assert.equal(await editor.page.locator('.tab').count(), 1);
  });

  it('accepts the proposed side as it was edited, and keeps line ends and the byte-order mark', async () => {
    const windows = text => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
    editor.box.write({ [INDEX]: windows(BEFORE) });
    await offer(shout(2, 'two'));
    await editor.clickRow(row('Shout two'));
    await editor.page.locator('.monaco-diff-editor .editor.modified .view-line', { hasText: 'TWO' }).click();
    await editor.page.keyboard.press('End');
    await editor.page.keyboard.insertText(', I said');
    await editor.page.locator('.tab.active.dirty').waitFor();
    await editor.titleButton('Accept Proposal').click();
    await indexBecomes(windows(BEFORE.replace('two', 'TWO, I said')));
    await editor.page.locator('.tab').waitFor({ state: 'detached' });
  });

  it('keeps an edit of the proposed side while another proposal is looked at', async () => {
    await offer(shout(1, 'one'), shout(2, 'two'));
    await editor.command('nightjar.reviewAll');
    await editor.insert(1, '- zero\n');
    await editor.command('nightjar.next');
    await editor.command('nightjar.accept');
    await editor.activeTab('Shout one').waitFor();
    await editor.command('nightjar.accept');
    assert.equal(editor.box.read(INDEX), lines('- zero', '- ONE', '- TWO', '- three', '- [More](more.md)'));
  });

  it('shows several files in the multi-file diff editor', async () => {
    const { box } = editor;
    const created = { op: 'create', file: box.path('memory/new.md'), lines: ['five'] };
    await offer({
      title: 'Shout all',
      changes: [replace(box, INDEX, 1, '- ONE'), replace(box, 'memory/more.md', 1, 'FOUR'), created],
    });
    await editor.clickRow(row('Shout all'));
    await editor.page.locator('.multiDiffEditor .view-line', { hasText: /FOUR/ }).waitFor();
    await editor.titleButton('Accept Proposal').click();
    await editor.page.locator('.tab').waitFor({ state: 'detached' });
    assert.deepEqual([INDEX, 'memory/more.md', 'memory/new.md'].map(box.read), [
      BEFORE.replace('one', 'ONE'),
      'FOUR\n',
      'five\n',
    ]);
  });

  it('asks a question, and shows the chosen edit before it is accepted', async () => {
    const choices = ['one', 'two'].map((word, n) => ({
      id: word,
      label: `Keep ${word}`,
      changes: shout(n + 1, word).changes,
    }));
    await offer({ title: 'Which holds?', choices });
    await editor.clickRow(row('Which holds?'));
    await editor.quickRow('Keep one').click();
    await editor.titleButton('Change Answer').click();
    await editor.quickRow('Keep two').click();
    await eventually(async () => assert.match((await editor.active()).text, /TWO/));
    assert.equal(editor.box.read(INDEX), BEFORE);
    await editor.titleButton('Accept Proposal').click();
    await indexBecomes(BEFORE.replace('two', 'TWO'));
  });

  it('takes a typed date, and only a real one', async () => {
    const typed = {
      prompt: 'Which day?',
      format: 'date',
      changes: [replace(editor.box, INDEX, 1, `- one, on ${ANSWER}`)],
    };
    await offer({ title: 'When was it?', typed });
    await editor.clickRow(row('When was it?'));
    await editor.answer('2026-02-30');
    await editor.page.locator('.quick-input-message', { hasText: 'YYYY-MM-DD' }).waitFor();
    await editor.answer('2026-02-28');
    await editor.titleButton('Accept Proposal').click();
    await indexBecomes(BEFORE.replace('one', 'one, on 2026-02-28'));
  });

  it('accepts and rejects a selection', async () => {
    await offer(shout(1, 'one'), shout(2, 'two'), shout(3, 'three'));
    await editor.command('workbench.actions.treeView.nightjar.proposals.collapseAll');
    await editor.clickRow(row('Shout one'));
    await editor.activeTab('Shout one').waitFor();
    await editor.clickRow(row('Shout three'), { modifiers: ['ControlOrMeta'] });
    await editor.clickRow(row('Shout three').getByRole('button', { name: 'Accept Proposal' }));
    await indexBecomes(BEFORE.replace('one', 'ONE').replace('three', 'THREE'));
    await row('Shout one').waitFor({ state: 'detached' });
    await editor.toast('Accepted 2 proposals').getByRole('button', { name: 'Undo' }).waitFor();
    await editor.drawn();
    await row('Shout two').hover();
    await editor.clickRow(row('Shout two').getByRole('button', { name: 'Reject Proposal' }));
    await editor.pane('Proposals').getByRole('button', { name: 'Dream' }).last().waitFor();
    await eventually(() => assert.deepEqual(editor.box.cli(['proposals', '--json']).json().proposals, []));
  });

  it('offers no undo of an earlier accept after a selection that changed nothing', async () => {
    const same = (line, word) => shout(line, word, { changes: [replace(editor.box, INDEX, line, `- ${word}`)] });
    await offer(same(1, 'one'), same(3, 'three'));
    await editor.command('workbench.actions.treeView.nightjar.proposals.collapseAll');
    await editor.clickRow(row('Shout one'));
    await editor.activeTab('Shout one').waitFor();
    await editor.clickRow(row('Shout three'), { modifiers: ['ControlOrMeta'] });
    await editor.clickRow(row('Shout three').getByRole('button', { name: 'Accept Proposal' }));
    await editor.toast('Accepted 2 proposals').waitFor();
    assert.equal(await editor.toast('Accepted 2 proposals').getByRole('button', { name: 'Undo' }).count(), 0);
  });

  it('accepts only what is mechanical in bulk, and undoes it as one', async () => {
    const mechanical = { phase: 'tidy', bulk: true };
    await offer(shout(1, 'one', mechanical), shout(2, 'two'), shout(3, 'three', mechanical));
    await editor.viewButton('Proposals', 'Accept All Mechanical');
    await indexBecomes(BEFORE.replace('one', 'ONE').replace('three', 'THREE'));
    await editor.toast('Accepted 2 proposals').getByRole('button', { name: 'Undo' }).click();
    await indexBecomes(BEFORE);
    await row('Shout one').waitFor();
  });

  it('never writes over unsaved text, and applies on top once it is saved', async () => {
    await offer(shout(2, 'two'));
    await editor.open(INDEX);
    await editor.insert(1, '- mine\n');
    await editor.command('nightjar.reviewAll');
    const dialog = name => editor.page.locator('.monaco-dialog-box').getByRole('button', { name, exact: true });
    await editor.titleButton('Accept Proposal').click();
    await dialog('Cancel').click();
    assert.equal(editor.box.read(INDEX), BEFORE);
    await editor.titleButton('Accept Proposal').click();
    await dialog('Save and Accept').click();
    await indexBecomes(`- mine\n${BEFORE.replace('two', 'TWO')}`);
  });

  it('refuses a proposal whose line the agent has changed meanwhile', async () => {
    await offer(shout(2, 'two'));
    await editor.command('nightjar.reviewAll');
    editor.box.write({ [INDEX]: BEFORE.replace('two', 'deux') });
    await editor.command('nightjar.accept');
    await editor.toast(/outdated|changed/).waitFor();
    await row('outdated').waitFor();
    assert.equal(editor.box.read(INDEX), BEFORE.replace('two', 'deux'));
  });
});
