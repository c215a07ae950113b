/** Starting an editor takes many seconds, so test files share one window and refill its sandbox. */
import fs from 'node:fs';
import path from 'node:path';
import { sandbox } from '../../support/sandbox';
import { openEditor } from './editor';

let opening;
after(async () => (await opening?.catch(() => undefined))?.close());

/**
 * Call it in a `describe`. Before each test the project, its memory and Nightjar's state are emptied, `fill(box)`
 * writes them anew, and Nightjar has checked them. The result is filled in by then with what `openEditor` returns.
 */
export function sharedEditor(fill) {
  const editor = {} as Awaited<ReturnType<typeof openEditor>>;

  before(async function () {
    this.timeout(0);
    Object.assign(editor, await (opening ??= openEditor(sandbox())));
    await editor.showSidebar();
  });

  beforeEach(async () => {
    const { box } = editor;
    await editor.closeAll();
    remove(...fs.readdirSync(box.dir).map(name => path.join(box.dir, name)), box.env.CLAUDE_CONFIG_DIR);
    // A check that is under way would write the last test's state again.
    await editor.command('nightjar.refresh');
    moveAway(box.env.NIGHTJAR_HOME);
    await editor.command('nightjar.refresh');
    // Views redraw a little later, and no row of the last test may be left.
    await editor.row('Memory', 'no agent memory').waitFor();
    await editor.pane('Proposals').getByRole('treeitem').first().waitFor({ state: 'hidden' });
    // Emptying the memory has set off the warning that notes vanished.
    await editor.command('notifications.clearAll');
    await fill(box);
    await rereadDocuments(editor);
    await editor.command('nightjar.refresh');
    await editor.drawn();
  });

  afterEach(async function () {
    if (this.currentTest.isFailed()) await editor.screenshot(`failed ${this.currentTest.title.replace(/\W+/g, ' ')}`);
  });

  return editor;
}

/** For what needs a window of its own. `prepare(box)` returns the options of `openEditor`. */
export function ownEditor(prepare) {
  const editor = {} as Awaited<ReturnType<typeof openEditor>>;
  before(async function () {
    this.timeout(0);
    const box = sandbox();
    Object.assign(editor, await openEditor(box, prepare(box)));
    await editor.showSidebar();
  });
  after(() => editor.close?.());
  return editor;
}

/** The editor holds a closed document for minutes. Shown again, its old text would be replaced under the cursor. */
async function rereadDocuments({ host, open, closeAll }) {
  const held = await host(vscode =>
    vscode.workspace.textDocuments
      .filter(({ uri }) => uri.scheme === 'file')
      .map(document => [document.uri.fsPath, document.getText()]),
  );
  const stale = held.filter(([file, text]) => fs.existsSync(file) && fs.readFileSync(file, 'utf8') !== text);
  for (const [file] of stale) await open(file);
  if (stale.length > 0) await closeAll();
}

const remove = (...files) => files.forEach(file => fs.rmSync(file, { recursive: true, force: true }));

/** In one step, since Nightjar may add a file to a folder that is being emptied. It goes with the sandbox. */
function moveAway(dir) {
  if (fs.existsSync(dir)) fs.renameSync(dir, path.join(fs.mkdtempSync(`${dir}-old-`), 'state'));
}
