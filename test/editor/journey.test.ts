import assert from 'node:assert/strict';
import { layOutExample } from '../../src/example/lay-out';
import { sharedEditor } from './support/shared';
import { eventually } from './support/workbench';

const INDEX = '.claude/memory/MEMORY.md';

describe('the main job, by mouse, on the example project', () => {
  const editor = sharedEditor(box => layOutExample(box.dir, box.project().surroundings));

  it('goes from sidebar to warning, dream, diff, accept, reject and undo', async function () {
    this.timeout(this.timeout() * 3);
    const { box, page } = editor;
    const changedFiles = () => box.git(['diff', '--name-only']).split('\n').filter(Boolean);
    const openTitles = () =>
      box
        .cli(['proposals', '--json'])
        .json()
        .proposals.map(({ title }) => title);

    await editor.command('workbench.view.explorer');
    await page
      .locator('.activitybar')
      .getByRole('tab', { name: /^Nightjar/ })
      .click();
    await editor.viewButton('Memory', 'Show Problems Only');
    await editor.clickRow(editor.row('Memory', 'HTTP calls go through'));
    await editor.activeTab('MEMORY.md').waitFor();
    await editor.viewButton('Memory', 'Show All Memory');
    // The warning above the line moves it down, and a hover tells only of the squiggles drawn by then.
    await editor.lenses().filter({ hasText: 'src/api.ts' }).waitFor();
    await page.locator('.squiggly-warning').first().waitFor();
    await editor.word('src/api.ts').hover();
    await editor.hover(/renamed to src\/http\/client\.ts in [0-9a-f]{7}, 2026-11-02/).waitFor();

    await editor.viewButton('Memory', /^Dream/);
    await editor.toast('The dream left').waitFor();
    await editor.command('notifications.clearAll');
    assert.deepEqual(changedFiles(), []);

    const renaming = openTitles().find(title => title.includes('src/api.ts'));
    await editor.clickRow(editor.row('Proposals', renaming));
    await editor.activeTab(renaming).waitFor();
    await page.locator('.multiDiffEditor .view-line', { hasText: 'src/http/client.ts' }).first().waitFor();
    const following = await editor
      .row('Proposals', renaming)
      .locator('xpath=following-sibling::*[@aria-level="2"][1]')
      .locator('.label-name')
      .innerText();
    await editor.titleButton('Accept Proposal').click();
    await editor.thread(following).waitFor();
    assert.deepEqual(changedFiles(), [INDEX, '.claude/memory/checkout-flow.md']);
    assert.match(box.read(INDEX), /HTTP calls go through `src\/http\/client\.ts`, which/);
    await eventually(async () => assert.doesNotMatch(JSON.stringify(await editor.diagnostics(INDEX)), /api\.ts/));

    const accepted = box.read(INDEX);
    await editor.titleButton('Reject Proposal').click();
    await editor.row('Proposals', following).waitFor({ state: 'detached' });
    assert.equal(box.read(INDEX), accepted);

    await editor.viewButton('Proposals', 'Undo Last Decision');
    await editor.statusItem('Undid').waitFor();
    assert.deepEqual([box.read(INDEX), openTitles().includes(following)], [accepted, true]);
    await editor.viewButton('Proposals', 'Undo Last Decision');
    await eventually(() => assert.deepEqual(changedFiles(), []));
    await eventually(async () => assert.match(JSON.stringify(await editor.diagnostics(INDEX)), /api\.ts/));
    assert.deepEqual(
      [renaming, following].filter(title => openTitles().includes(title)),
      [renaming, following],
    );
  });
});
