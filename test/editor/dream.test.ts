import assert from 'node:assert/strict';
import { listDecisions } from '../../src/state/decisions';
import { closeMocks, mockApi, promptOf } from '../support/mock-api';
import { LESSON, SAID, reply, writeLessonSession, writeModelSettings } from '../support/model-replies';
import { agent, person, ran, writeSession } from '../support/transcripts';
import { queue, replace } from './support/drafts';
import { provideModel } from './support/model';
import { dialog, menuOf, pickLabels, viewMenu } from './support/panels';
import { sharedEditor } from './support/shared';
import { eventually } from './support/workbench';

const INDEX = 'memory/MEMORY.md';
const BEFORE = '- Prices are kept in cents.\n';
const SETTINGS = '~/.nightjar/settings.json';
const KEY = 'a-key-for-the-mock';

describe('dreaming in the editor', () => {
  const editor = sharedEditor(box => box.write({ [INDEX]: BEFORE }));
  const row = text => editor.row('Proposals', text);
  const prompt = text => editor.page.locator('.quick-input-widget', { hasText: text }).waitFor();
  const agree = () => dialog(editor, 'Send this to').getByRole('button', { name: 'Send' }).click();
  const stateRule = (id = 'rule') =>
    writeSession(editor.box, id, [person('Set up the tests.'), agent('Done.'), person('No, always use pnpm here.')]);
  const buttonsOf = text => editor.toast(text).locator('.monaco-button').allInnerTexts();
  afterEach(closeMocks);

  /** The editor hides a toast that follows three others closely, and a progress message lasts longer than that. */
  async function clearMessages() {
    await editor.toast('Dreaming').waitFor({ state: 'hidden' });
    await editor.closeAll();
  }

  async function openReply() {
    await editor.host(
      async (vscode, content) => {
        await vscode.window.showTextDocument(await vscode.workspace.openTextDocument({ content }));
      },
      JSON.stringify(reply([LESSON]).answer),
    );
  }

  async function useApi(script, rest = {}) {
    const api = await mockApi(...script);
    writeLessonSession(editor.box);
    writeModelSettings(editor.box, { backEnd: 'anthropic', baseUrl: api.url }, rest);
    const stored = editor.command('nightjar.setApiKey');
    await prompt('Anthropic API Key');
    await editor.answer(KEY);
    await stored;
    return api;
  }

  it('opens evidence in its session at that turn, and the report', async () => {
    stateRule();
    await editor.command('nightjar.dream');
    await editor.clickRow(editor.pane('Proposals').getByRole('treeitem', { level: 2 }));
    await editor.threadLink('session rule').click();
    await editor.activeTab('Session rule').waitFor();
    const { text, line } = await editor.active();
    assert.match(
      text
        .split('\n')
        .slice(line - 1)
        .join('\n'),
      /^## You, .*quoted\n\n.*\nNo, always use pnpm here/,
    );
    await editor.screenshot('transcript');
    await editor.clickRow(row('Report of the last dream'));
    const report = editor.page.frameLocator('iframe.webview').frameLocator('#active-frame');
    await report.getByRole('heading', { name: /pnpm/ }).waitFor();
    await editor.screenshot('report');
  });

  it('keeps running figures, which marking a proposal invalid corrects, and offers the undo', async () => {
    stateRule();
    await editor.command('nightjar.dream');
    await editor.command('nightjar.reviewAll');
    await editor.titleButton('Accept Proposal').click();
    await (await menuOf(editor, row('1 accepted'))).choose('Mark an Accepted Proposal Invalid…');
    await editor.quickRow('pnpm').click();
    await prompt('What was wrong');
    await editor.answer('Only in CI.');
    await row('1 invalid').waitFor();
    await editor.screenshot('figures');
    assert.notEqual(editor.box.read(INDEX), BEFORE);
    await editor.toast('invalid').getByRole('button', { name: 'Undo the Change' }).click();
    await eventually(() => assert.equal(editor.box.read(INDEX), BEFORE));
    await editor.command('nightjar.refresh');
    assert.equal(listDecisions(editor.box.project())[0].reason, 'Only in CI.');
  });

  it("marks a proposal invalid from the view's menu while another has the focus", async () => {
    const shout = word => ({ title: `Shout ${word}`, changes: [replace(editor.box, `memory/${word}.md`, 1, 'LOUD')] });
    editor.box.write({ 'memory/one.md': 'one\n', 'memory/two.md': 'two\n' });
    queue(editor.box, shout('one'), shout('two'));
    await editor.clickRow(row('Shout one'));
    await editor.titleButton('Accept Proposal').click();
    await row('1 accepted').waitFor();
    await editor.activeTab('Shout two').waitFor();
    await editor.command('nightjar.proposals.focus');
    await editor.page.keyboard.press('Home');
    await editor.page.keyboard.press('ArrowDown');
    await row('Shout two').and(editor.page.locator('.focused')).waitFor();
    await (await viewMenu(editor, 'Proposals')).choose('Mark an Accepted Proposal Invalid…');
    await editor.quickRow('Shout one').waitFor();
  });

  it('counts a proposal that is rejected as already known', async () => {
    stateRule();
    await editor.command('nightjar.dream');
    await editor.command('nightjar.reviewAll');
    await editor.palette('Nightjar: Reject Proposal as Already Known');
    await row('1 duplicate').waitFor();
  });

  it('chooses a model in the settings that the command line reads, which the editor describes', async () => {
    editor.box.write({ [SETTINGS]: '{\n  // Mine\n  "schedule": { "hours": "soon" }\n}\n' });
    await editor.command('nightjar.refresh');
    await editor.clickRow(editor.row('Memory', 'The settings cannot be read'));
    await editor.activeTab('settings.json').waitFor();
    await eventually(async () => {
      const hovers = await editor.host(async vscode => {
        const place = [vscode.window.activeTextEditor.document.uri, new vscode.Position(2, 19)];
        const found = await vscode.commands.executeCommand('vscode.executeHoverProvider', ...place);
        return found.flatMap(({ contents }) => contents.map(({ value }) => value));
      });
      assert.match(hovers.join(), /no sooner than this many hours/);
    });

    editor.box.write({ [SETTINGS]: '{\n  // Mine\n  "schedule": { "hours": 48 }\n}\n' });
    await editor.palette('Nightjar: Choose a Model…');
    await editor.quickRow('Claude Code').waitFor();
    await editor.screenshot('models');
    await editor.quickRow('Claude Code').click();
    await editor.toast('now use Claude Code').waitFor();
    assert.match(editor.box.read(SETTINGS), /\/\/ Mine[^]*"hours": 48[^]*"backEnd": "claude"/);
  });

  it('shows what goes where before the first request, and sends with the stored key', async () => {
    const api = await useApi([reply([LESSON])]);
    await editor.start('nightjar.dream');
    const consent = dialog(editor, `Send this to the Anthropic API at ${api.url}?`);
    assert.match(await consent.innerText(), /1 message of yours[^]*About [\d,]+ tokens in 1 request/);
    assert.doesNotMatch(await consent.innerText(), /MEMORY\.md/);
    await editor.screenshot('consent');
    await consent.getByRole('button', { name: 'List the Files' }).click();
    await dialog(editor, 'MEMORY.md').waitFor();
    await consent.getByRole('button', { name: 'Cancel' }).click();
    await editor.toast('Nothing was sent').waitFor();
    assert.deepEqual(await buttonsOf('Nothing was sent'), []);
    assert.equal(api.requests.length, 0);
    await clearMessages();
    await editor.palette('Nightjar: Dream Without the Model');
    await editor.toast('nothing to propose').waitFor();
    await clearMessages();

    await editor.start('nightjar.dream');
    await agree();
    await row(LESSON.title).waitFor();
    assert.equal(api.requests[0].headers.authorization, `Bearer ${KEY}`);
    assert.ok(promptOf(api.requests[0]).includes(SAID));
    assert.ok(!editor.box.read(SETTINGS).includes(KEY));
  });

  it('names a refused key, and can be cancelled while the model is silent', async () => {
    const api = await useApi([{ status: 401 }, { hang: true }]);
    await editor.start('nightjar.dream');
    await agree();
    await editor.toast('refused the key').getByRole('button', { name: 'Set the API Key…' }).waitFor();
    await clearMessages();

    await editor.start('nightjar.dream');
    await eventually(() => assert.equal(api.requests.length, 2));
    await editor.toast('Asking').getByRole('button', { name: 'Cancel' }).click();
    await editor.toast(/cancelled.*still due/).waitFor();
  });

  it("names a rate limit and a gateway's failure, and offers to try again", async () => {
    // The SDK sends each request three times.
    const thrice = step => [step, step, step];
    const page = { status: 502, html: '<html><h1>Bad Gateway</h1></html>' };
    await useApi([...thrice({ status: 429 }), ...thrice(page), reply([LESSON])]);
    await editor.start('nightjar.dream');
    await agree();
    await editor.toast('limiting requests').waitFor();
    assert.deepEqual(await buttonsOf('limiting requests'), ['Try Again']);
    await clearMessages();

    await editor.start('nightjar.dream');
    await editor.toast('could not be reached (HTTP 502).').getByRole('button', { name: 'Try Again' }).click();
    await row(LESSON.title).waitFor();
  });

  it('takes a request to any model by hand, and brings back its reply', async () => {
    writeLessonSession(editor.box);
    await editor.palette('Nightjar: Write a Request for Any Model');
    await editor.toast('Nothing has been sent').waitFor();
    assert.ok((await editor.active()).text.includes(SAID));
    await editor.screenshot('by hand');
    await openReply();
    await editor.palette("Nightjar: Take a Model's Reply…");
    await editor.quickRow('The text in the open editor').click();
    await row(LESSON.title).waitFor();
  });

  it('takes a reply that is given while a dream is under way, once that has ended', async () => {
    const api = await useApi([{ hang: true }]);
    await editor.command('nightjar.writeRequest');
    await editor.start('nightjar.dream');
    await agree();
    await eventually(() => assert.equal(api.requests.length, 1));
    await openReply();
    await editor.start('nightjar.takeAnswer');
    await editor.quickRow('The text in the open editor').click();
    await editor.toast('Asking').getByRole('button', { name: 'Cancel' }).click();
    await row(LESSON.title).waitFor();
  });

  it("dreams with one of the editor's own language models, where it has one", async () => {
    const canProvide = await provideModel(editor, reply([LESSON]).answer);

    writeLessonSession(editor.box);
    await editor.palette('Nightjar: Choose a Model…');
    const offered = ['Claude Code', 'Anthropic API', ...(canProvide ? ['Echo'] : []), 'No model'];
    await eventually(async () => assert.deepEqual(await pickLabels(editor), offered));
    if (!canProvide) return;

    await editor.quickRow('Echo').click();
    await editor.toast('now use Echo').getByRole('button', { name: 'Dream' }).click();
    await agree();
    await row(LESSON.title).waitFor();
    const [{ text, tools }] = await editor.host(() => globalThis.asked);
    assert.ok(text.includes(SAID));
    assert.deepEqual(tools, []);
  });

  it("says once that the agent's own Auto Dream is on", async () => {
    editor.box.write({ '~/.claude/settings.json': '{ "autoDreamEnabled": true }' });
    await editor.command('nightjar.dream');
    await editor.toast('Auto Dream is on').waitFor();
    await clearMessages();
    await editor.command('nightjar.dream');
    await editor.toast('nothing to propose').waitFor();
    assert.equal(await editor.toast('Auto Dream is on').count(), 0);
  });

  it('dreams on opening when one is due: a badge, no notification, no model, and only the allowed accepts', async () => {
    const { box, page } = editor;
    const api = await useApi([reply([LESSON])], { schedule: { sessions: 2, accept: ['drop-duplicate'] } });
    box.write({ [INDEX]: BEFORE + BEFORE });
    stateRule();
    await editor.command('workbench.view.explorer');
    await editor.restart();
    try {
      await editor.statusItem('Dream: 1 notice').waitFor();
      await page.locator('.activitybar [aria-label*="1 new proposal"]').first().waitFor();
      await editor.screenshot('schedule');
      assert.equal(await page.locator('.notification-toast').count(), 0);
      assert.equal(api.requests.length, 0);
      assert.equal(box.read(INDEX), BEFORE);
      await editor.statusItem('Dream: 1 notice').click();
      await editor.toast('accepted 1 proposal').waitFor();
    } finally {
      await editor.showSidebar();
    }
    await row('pnpm').waitFor();
    await page.locator('.activitybar [aria-label*="new proposal"]').first().waitFor({ state: 'hidden' });
  });

  it('uses the model on schedule once that is switched on, with the key that was stored before the restart', async () => {
    const api = await useApi([reply(), reply([LESSON])], { schedule: { hours: 0, sessions: 1, useModel: true } });
    await editor.start('nightjar.dream');
    await agree();
    await editor.toast('nothing to propose').waitFor();
    writeSession(editor.box, 'one', [person(SAID), ran('ls'), person(`${SAID} Look into it.`)]);
    await editor.restart();
    await row(LESSON.title).waitFor();
    assert.equal(api.requests[1].headers.authorization, `Bearer ${KEY}`);
  });

  it("keeps the rest of a dream when the editor's model is gone", async () => {
    stateRule();
    writeModelSettings(editor.box, { backEnd: 'editor', name: 'tests/gone' });
    await editor.command('nightjar.dream');
    await editor.toast('not on offer in this editor').waitFor();
    await row('pnpm').waitFor();
  });
});
