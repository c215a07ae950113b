import assert from 'node:assert/strict';
import { updateMember } from '../../src/hooks/records/colony';
import { log } from '../../src/hooks/log';
import { sharedEditor } from './support/shared';
import { lines } from './support/shop';
import { eventually } from './support/workbench';

const SETTINGS = '.claude/settings.local.json';
const OWN = '{\n  "model": "opus"\n}\n';

describe('hooks in the editor', () => {
  const editor = sharedEditor(box => box.write({ 'memory/MEMORY.md': '- Prices are in cents.\n', [SETTINGS]: OWN }));
  const row = text => editor.row('Memory', text);
  const site = (now = new Date()) => editor.box.project({ now: () => now });

  async function toggleHook(name, title) {
    await editor.palette('Nightjar: Choose Hooks…');
    await editor
      .quickRow(new RegExp(`^${name}`))
      .locator('.label-name')
      .first()
      .click();
    await editor.screenshot('hooks');
    await editor.page.locator('.quick-input-widget').getByRole('button', { name: 'OK' }).click();
    await editor.activeTab(title).waitFor();
  }

  async function addTrailer(kind, text) {
    await editor.palette('Nightjar: Add Why or Gotcha to the Commit Message…');
    await editor.quickRow(new RegExp(`^${kind}`)).click();
    await editor.page.locator('.quick-input-title', { hasText: `: ${kind}` }).waitFor();
    await editor.answer(text);
  }

  it("installs and removes a hook through a proposal, and keeps the person's own settings", async () => {
    await toggleHook('recall', 'Install the recall hook');
    assert.equal(editor.box.read(SETTINGS), OWN);
    await editor.screenshot('hook proposal');
    await editor.titleButton('Accept Proposal').click();
    await eventually(() => assert.match(editor.box.read(SETTINGS), /"opus"[^]*hook recall/));
    await editor.activeTab('recall').waitFor({ state: 'hidden' });

    await toggleHook('recall', 'Remove the recall hook');
    await editor.titleButton('Accept Proposal').click();
    await eventually(() => assert.deepEqual(JSON.parse(editor.box.read(SETTINGS)), { model: 'opus' }));
    await editor.row('Proposals', '2 accepted').waitFor();
  });

  it('shows a failure as it happens, until its cause has been read', async () => {
    log(site(), { outcome: 'said', hook: 'recall', text: 'Prices are in cents.' });
    await editor.command('nightjar.refresh');
    await editor.palette('Nightjar: Show the Hook Log');
    await editor.activeTab('Hook Log').waitFor();
    await editor.closeAll();
    log(site(), { outcome: 'failed', hook: 'seeds', event: 'PostToolUseFailure', text: 'The index is damaged.' });
    await editor.clickRow(row('1 hook failure'));
    await editor.activeTab('Hook Log').waitFor();
    const wanted = /^Failures[^]*seeds failed.*\n +The index is damaged\.[^]*recall said/;
    await eventually(async () => assert.match((await editor.active()).text, wanted));
    await editor.screenshot('hook log');
    await row('hook failure').waitFor({ state: 'hidden' });
  });

  it("lists the subagents' status, and calls it stale after a day", async () => {
    const member = { type: 'tester', session: 'one', checkout: editor.box.dir, state: 'working' };
    updateMember(site(new Date(Date.now() - 25 * 3_600_000)), 'old', { ...member, status: 'Reading the cart.' });
    updateMember(site(), 'new', { ...member, status: 'Tax tests pass; refunds are next.' });
    await editor.command('nightjar.refresh');
    await editor.unfold('Memory', /Subagents.*1 working · 1 stale/);
    assert.match(await row('Tax tests pass').getAttribute('aria-label'), /working · tester · shop/);
    await row(/Reading the cart.*stale/).waitFor();
    await editor.screenshot('colony');
  });

  it("shows a line's trailers on hover, as text, also under unsaved changes", async () => {
    const before = lines('const first = 1;', 'const retries = 1;');
    editor.box.commit('2026-09-01', { 'retry.js': before });
    const message =
      'Retry thrice\n\nWhy: The gateway drops [every](command:x) second call.\nGotcha: Four trips its limiter.';
    editor.box.commit('2026-09-02', { 'retry.js': before.replace('retries = 1', 'retries = 3') }, message);
    await editor.open('retry.js');
    await editor.insert(1, '// Unsaved\n');
    await editor.word('retries').hover();
    const hover = editor.hover('Four trips its limiter');
    assert.match(
      await hover.innerText(),
      /Why: The gateway drops \[every\]\(command:x\) second[^]*2026-09-02 · Retry thrice/,
    );
    await editor.screenshot('trailers');
  });

  it("adds a trailer to the message that git has opened, above git's comments", async () => {
    editor.box.write({ COMMIT_EDITMSG: 'Round once\n\n# Please enter the commit message.\n' });
    await editor.open('COMMIT_EDITMSG');
    await addTrailer('Why', 'Auditors compare totals.');
    const wanted = 'Round once\n\nWhy: Auditors compare totals.\n# Please enter the commit message.\n';
    await eventually(async () => assert.equal((await editor.active()).text, wanted));
  });

  it('adds a trailer to the message in Source Control', async () => {
    const inRepository = (change = undefined) =>
      editor.host(
        async (vscode, dir, change) => {
          const git = (await vscode.extensions.getExtension('vscode.git').activate()).getAPI(1);
          const { inputBox } = await git.openRepository(vscode.Uri.file(dir));
          if (change) inputBox.value = change;
          return inputBox.value;
        },
        editor.box.dir,
        change,
      );
    editor.box.commit('2026-09-01');
    await editor.configure('git.enabled', true);
    try {
      await eventually(() => inRepository('Round once'));
      await addTrailer('Gotcha', 'Refunds round again.');
      await eventually(async () => assert.equal(await inRepository(), 'Round once\n\nGotcha: Refunds round again.'));
    } finally {
      await editor.configure('git.enabled', false);
      await editor.showSidebar();
    }
  });
});
