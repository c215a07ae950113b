import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import manifest from '../../package.json';
import { packagedExtension } from './support/editor';
import { sharedEditor } from './support/shared';
import { shop } from './support/shop';
import { eventually } from './support/workbench';

const { configuration, walkthroughs } = manifest.contributes;

describe('the package', () => {
  const editor = sharedEditor(shop);
  const installedFiles = async () => {
    const dir = await editor.host(vscode => vscode.extensions.getExtension('nightjar.nightjar').extensionPath);
    const entries = fs.readdirSync(dir, { recursive: true, withFileTypes: true }).filter(entry => entry.isFile());
    return entries.map(({ parentPath, name }) => path.relative(dir, path.join(parentPath, name)).replaceAll('\\', '/'));
  };

  it('is under 2 MB, and holds every file that its manifest names and no source', async () => {
    assert.ok(fs.statSync(packagedExtension()).size < 2_000_000);
    const files = await installedFiles();
    const named = JSON.stringify([manifest.icon, manifest.main, manifest.contributes]).match(/(media|dist)\/[^"]+/g);
    assert.deepEqual(
      named.filter(file => !files.includes(file)),
      [],
    );
    assert.deepEqual(
      files.filter(file => /\.(ts|map)$|^(src|test|node_modules)\/|screenshot/.test(file)),
      [],
    );
  });

  it('registers every command that it declares or links to', async () => {
    const registered = await editor.host(vscode => vscode.commands.getCommands());
    const used = JSON.stringify(manifest.contributes).match(/(?<="command":"|command:)[\w.]+/g);
    assert.deepEqual(
      used.filter(id => !registered.includes(id)),
      [],
    );
  });

  it('describes every setting', () => {
    const bare = Object.entries(configuration.properties).filter(
      ([, setting]) => !(setting.description ?? setting.markdownDescription),
    );
    assert.deepEqual(bare, []);
  });

  it('leads from the Settings page to the file that holds model and schedule', async () => {
    await editor.command('workbench.action.openSettings', 'nightjar schedule');
    const link = editor.page.locator('.settings-editor').getByText('open that file');
    await link.waitFor();
    await editor.screenshot('settings');
    await link.click();
    await eventually(async () =>
      assert.equal((await editor.active()).file, editor.box.path('~/.nightjar/settings.json')),
    );
  });

  it('has a walkthrough whose buttons work', async () => {
    const [{ title, steps }] = walkthroughs;
    const step = title => editor.page.locator('.getting-started-step', { hasText: title });
    // Not the Welcome page: in a new profile it may open on the editor's own walkthrough.
    await editor.start('welcome.showAllWalkthroughs');
    await editor.quickRow(title).click();
    await step(steps[0].title).waitFor();
    await step('A dream turns').locator('.step-title').click();
    await step('A dream turns').locator('.monaco-button', { hasText: 'Dream' }).click();
    await editor.row('Proposals', 'src/client.ts').waitFor();
  });
});
