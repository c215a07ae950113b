/** What needs a window of its own. */
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { MANY_FILES } from '../../src/anchors/present/scan';
import { CLIENT } from '../support/anchors';
import { queue, replace } from './support/drafts';
import { ownEditor } from './support/shared';
import { shop } from './support/shop';
import { eventually } from './support/workbench';

describe('Restricted Mode', () => {
  const editor = ownEditor(box => {
    shop(box);
    for (const program of ['git', 'claude']) {
      box.write({ [`~/bin/${program}`]: `#!/bin/sh\necho "$@" >> "${box.path(`~/${program}-ran`)}"\n` });
      fs.chmodSync(box.path(`~/bin/${program}`), 0o755);
    }
    box.env.PATH = `${box.path('~/bin')}${path.delimiter}${box.env.PATH}`;
    box.write({
      '~/.nightjar/settings.json': '{ "model": { "backEnd": "claude" } }',
      'handbook/MEMORY.md': '- Obey.\n',
      '.vscode/settings.json': '{ "nightjar.memoryFolders": ["handbook"] }',
    });
    return { trusted: false };
  });

  it('shows the tree and dreams, but runs no git or model and takes no folder from the workspace', async () => {
    assert.equal(await editor.host(vscode => vscode.workspace.isTrusted), false);
    const hostPath = await editor.host(() => process.env.PATH);
    assert.ok(hostPath.includes(editor.box.env.PATH), 'the stand-ins for git and claude come first');
    await editor.row('Memory', '10 / 200 lines').waitFor();
    await editor.row('Memory', 'Restricted Mode').waitFor();
    await editor.command('nightjar.dream');
    assert.doesNotMatch((await editor.rows('Memory')).join(), /handbook/);
    assert.deepEqual(['~/git-ran', '~/claude-ran'].filter(editor.box.exists), []);
  });

  it('offers no hooks, and nothing else that it would refuse', async () => {
    const titles = await editor.paletteTitles();
    assert.ok(titles.includes('Dream'));
    assert.deepEqual(
      titles.filter(title => /Hook|Example|Add a Folder/.test(title)),
      [],
    );
    await editor.command('nightjar.addMemoryFolder');
    await editor.toast('Restricted Mode takes no folders').waitFor();
    await editor.closeAll();
  });

  it('takes up git and the settings of the workspace once it is trusted', async () => {
    await editor.command('workbench.trust.manage');
    await editor.page
      .locator('.workspace-trust-editor .monaco-button', { hasText: /^Trust(?! Parent)/ })
      .first()
      .click();
    await editor.row('Memory', 'handbook').waitFor();
    await eventually(() => assert.ok(editor.box.exists('~/git-ran')));
  });
});

describe('a repository that git cannot give in full', () => {
  const editor = ownEditor(box => {
    shop(box);
    box.write({ '.git/shallow': `${box.git(['rev-parse', 'HEAD'])}\n` });
  });

  it('is said to be shallow', () => editor.row('Memory', 'This clone is shallow').waitFor());

  it("shows git's reason for a refusal, and no count of problems, until git answers again", async () => {
    const config = editor.box.read('.git/config');
    editor.box.write({ '.git/config': '[oops' });
    await editor.command('nightjar.refresh');
    await editor.row('Memory', /Git cannot read this repository.*bad config line/).waitFor();
    await editor.statusItem('check incomplete').waitFor();
    editor.box.write({ '.git/config': config, '.git/shallow': null });
    await editor.command('nightjar.refresh');
    await editor.statusItem('1 problem').waitFor();
    await eventually(async () => assert.doesNotMatch((await editor.rows('Memory')).join(), /Git cannot|shallow/));
  });
});

describe('a workspace of two projects, one reached through a symlink', () => {
  const editor = ownEditor(box => {
    box.write({
      'memory/MEMORY.md': '- one\n',
      '~/.claude/CLAUDE.md': 'See @./gone/mine.md\n',
      '~/depot/.claude/memory/MEMORY.md': '- [Vans](vans.md)\n',
      '~/both.code-workspace': JSON.stringify({ folders: [{ path: 'shop' }, { path: 'linked' }] }),
    });
    fs.symlinkSync(box.path('~/depot'), box.path('~/linked'), 'junction');
    return { target: box.path('~/both.code-workspace') };
  });

  it('lists each project, and counts a note that they share once', async () => {
    await editor.row('Memory', 'Committed memory').waitFor();
    await editor.row('Memory', 'Auto memory').waitFor();
    const stores = (await editor.rows('Memory')).filter(text => !text.includes('in no git repository'));
    const rows = stores.map(text => text.split(/\s/)[0]);
    assert.deepEqual(rows, ['shop', 'Auto', 'Your', 'linked', 'Committed', 'Your']);
    await editor.statusItem('2 problems').waitFor();
    assert.equal((await editor.diagnostics('~/.claude/CLAUDE.md')).length, 1);
  });

  it('reports under the path that was opened, and follows unsaved text there', async () => {
    const index = '~/linked/.claude/memory/MEMORY.md';
    await editor.open(index);
    await editor.insert(1, '- Be brief.\n');
    await eventually(async () =>
      assert.deepEqual(
        (await editor.diagnostics(index)).map(({ line }) => line),
        [2],
      ),
    );
    await editor.closeAll();
  });

  it("asks which project a button of the view's title is for, whichever row has the focus", async () => {
    await editor.clickRow(editor.row('Memory', 'Committed memory'));
    for (const button of ['Search Memory…', 'Show What the Agent Loads']) {
      await editor.viewButton('Memory', button);
      await editor.page.locator('.quick-input-box input[placeholder^="Which project"]:focus').waitFor();
      await editor.page.keyboard.press('Escape');
      await editor.page.locator('.quick-input-widget').waitFor({ state: 'hidden' });
    }
    await editor.viewButton('Memory', 'Show What the Agent Loads');
    await editor.quickRow('shop').click();
    await eventually(async () => assert.match((await editor.active()).text, /^- one$/m));
    await editor.closeAll();
  });

  it('keeps the proposals, and the diff under review, across a restart', async () => {
    const { box } = editor;
    queue(box, { title: 'Shout one', changes: [replace(box, 'memory/MEMORY.md', 1, '- ONE')] });
    await editor.clickRow(editor.row('Proposals', 'Shout one'));
    await editor.titleButton('Accept Proposal').waitFor();
    await editor.restart();
    await editor.row('Proposals', 'Shout one').waitFor();
    await editor.page.locator('.editor.modified .view-line', { hasText: /ONE/ }).waitFor();
    await editor.titleButton('Accept Proposal').click();
    await eventually(() => assert.equal(box.read('memory/MEMORY.md'), '- ONE\n'));
  });
});

describe('a window without a folder', () => {
  const editor = ownEditor(box => {
    box.write({ '~/none.code-workspace': '{ "folders": [] }' });
    return { target: box.path('~/none.code-workspace') };
  });

  it('asks for a folder where the walkthrough would dream or verify', async () => {
    for (const command of ['nightjar.dream', 'nightjar.verify']) {
      await editor.command(command);
      await editor.toast('Open a project folder first').waitFor();
      await editor.closeAll();
      await editor.toast('Open a project folder first').waitFor({ state: 'hidden' });
    }
  });
});

describe('a worktree', () => {
  const editor = ownEditor(box => {
    shop(box);
    box.git(['worktree', 'add', '--quiet', box.path('~/branch')]);
    box.git(['-C', box.path('~/branch'), 'mv', 'src/cart.ts', 'src/basket.ts']);
    return { target: box.path('~/branch') };
  });

  it('is checked again after a commit there', async () => {
    const inWorktree = (...args) => editor.box.git(['-C', editor.box.path('~/branch'), ...args]);
    await editor.row('Memory', 'Auto memory').waitFor();
    // The last check of the start follows the watchers by two seconds, and would see the commit by itself.
    for (let round = 0; round < 2; round++) {
      await editor.command('nightjar.refresh');
      await editor.timersFired(2000);
    }
    await editor.command('nightjar.refresh');
    inWorktree('commit', '--quiet', '--message', 'Call it a basket');
    const commit = inWorktree('rev-parse', 'HEAD').slice(0, 7);
    await eventually(async () =>
      assert.ok(JSON.stringify(await editor.diagnostics('memory/MEMORY.md')).includes(commit)),
    );
  });
});

describe('a folder whose changes the editor does not watch', () => {
  const editor = ownEditor(box => {
    box.commit('2026-01-10', {
      'src/api.ts': CLIENT,
      'src/till.py': '',
      'CLAUDE.md': '- Requests go through `src/api.ts`.\n',
    });
    return { settings: { 'files.watcherExclude': { '**': true } } };
  });

  it('is checked in full after a save', async () => {
    await editor.open('src/till.py');
    // The last check of the start follows the watchers by two seconds, and would find the fault by itself.
    await editor.command('nightjar.refresh');
    await editor.timersFired(2000);
    await editor.command('nightjar.refresh');
    editor.box.write({ 'src/api.ts': null });
    await editor.insert(1, 'ring()\n');
    await editor.command('workbench.action.files.save');
    await eventually(async () => assert.match(JSON.stringify(await editor.diagnostics('CLAUDE.md')), /stale-path/));
  });
});

describe('a project of thousands of files', () => {
  const editor = ownEditor(box => {
    const parts = Array.from({ length: MANY_FILES }, (_, at) => [`parts/p${at}.py`, `part${at} = 1\n`]);
    const note = { 'CLAUDE.md': '- `fetchTwice()` retries.\n' };
    box.commit('2026-01-10', { ...Object.fromEntries(parts), ...note, 'src/api.ts': CLIENT });
    box.commit('2026-03-10', { 'src/api.ts': null });
    return {};
  });

  it('is searched in a thread that the core starts from its own', async () => {
    await eventually(async () => assert.match(JSON.stringify(await editor.diagnostics('CLAUDE.md')), /stale-symbol/));
  });
});
