import assert from 'node:assert/strict';
import { sharedEditor } from './support/shared';
import { shop } from './support/shop';

describe('starting', () => {
  const editor = sharedEditor(shop);

  it('activates by itself, and loads none of the core into the extension host', async () => {
    await editor.statusItem('Auto memory').waitFor();
    const loaded = await editor.host(vscode => {
      const { extensionPath } = vscode.extensions.getExtension('nightjar.nightjar');
      return Object.keys(require.cache).filter(file => file.startsWith(extensionPath));
    });
    assert.deepEqual(
      loaded.map(file => file.split(/[\\/]/).at(-1)),
      ['extension.js'],
    );
  });
});
