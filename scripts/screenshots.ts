/** `npm run screenshots`: the example project in each kind of theme, into test-results/, and the README's picture. */
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { layOutExample } from '../src/example/lay-out';
import { openEditor } from '../test/editor/support/editor';
import { ROOT, obtainEditor } from '../test/editor/support/obtain';
import { eventually } from '../test/editor/support/workbench';
import { sandbox } from '../test/support/sandbox';

type Editor = Awaited<ReturnType<typeof openEditor>>;

const THEMES = { dark: 'Default Dark Modern', light: 'Default Light Modern', contrast: 'Default High Contrast' };
const SETTINGS = {
  'breadcrumbs.enabled': false,
  'editor.hover.above': false,
  'editor.occurrencesHighlight': 'off',
  'editor.wordWrap': 'on',
  'editor.stickyScroll.enabled': false,
  'typescript.tsserver.useSyntaxServer': 'auto',
  'window.autoDetectColorScheme': false,
};
const INDEX = '.claude/memory/MEMORY.md';
const CLIENT = 'src/http/client.ts';
/** A reader's reply. It passes the gate as any other does. */
const VERDICTS = [
  {
    file: INDEX,
    line: 7,
    verdict: 'false',
    why: 'A request is now tried five times.',
    evidence: [{ file: CLIENT, quote: 'const RETRIES = 5;' }],
    rewrite: '- A failed request is tried five times, since the gateway drops calls.',
  },
  {
    file: INDEX,
    line: 10,
    verdict: 'holds',
    why: 'It rounds the taxed sum.',
    evidence: [{ file: 'src/cart.ts', quote: 'return Math.round(net * (1 + taxRate));' }],
  },
];
const SIDEBAR_EDGE = 490;
/** Hovers and colours fade in. */
const SETTLE_MS = 1200;

async function widenSidebar({ page }: Editor): Promise<void> {
  const sidebar = await page.locator('.part.sidebar').boundingBox();
  if (!sidebar) throw new Error('The sidebar is not shown.');
  await page.mouse.move(sidebar.x + sidebar.width, 400);
  await page.mouse.down();
  await page.mouse.move(SIDEBAR_EDGE, 400, { steps: 3 });
  await page.mouse.up();
}

/** Until it has read the project, every hover ends in "Loading". */
async function waitForTypeScript({ host, page }: Editor): Promise<void> {
  const countHovers = async (vscode: typeof import('vscode')): Promise<number> => {
    const { document, selection } = vscode.window.activeTextEditor ?? {};
    const at = selection?.active.translate(0, 'const R'.length);
    return (await vscode.commands.executeCommand<unknown[]>('vscode.executeHoverProvider', document?.uri, at)).length;
  };
  await eventually(async () => assert.equal(await host(countHovers), 2));
  await page.locator('.statusbar-item', { hasText: 'Analyzing' }).waitFor({ state: 'hidden' });
}

/** Takes the scene in each theme. `pose` puts back what a change of theme closes. */
async function shoot(editor: Editor, scene: string, pose?: () => Promise<unknown>): Promise<void> {
  for (const [kind, theme] of Object.entries(THEMES)) {
    await editor.page.mouse.move(0, 0);
    await editor.configure('workbench.colorTheme', theme);
    await editor.page.waitForTimeout(SETTLE_MS);
    await pose?.();
    await editor.page.waitForTimeout(SETTLE_MS);
    await editor.screenshot(`${scene}-${kind}`);
  }
}

async function tour(editor: Editor): Promise<void> {
  await editor.showSidebar();
  await widenSidebar(editor);
  for (const text of ['/ 200 lines', /^Code/]) await editor.unfold('Memory', text);

  await editor.open(INDEX);
  await editor.lenses().filter({ hasText: 'RETRIES' }).click();
  await editor.activeTab('client.ts').waitFor();
  await editor.command('vscode.setEditorLayout', { orientation: 1, groups: [{ size: 0.45 }, { size: 0.55 }] });
  await waitForTypeScript(editor);
  await shoot(editor, 'verdict', () => editor.word('RETRIES').hover());

  await editor.closeAll();
  await editor.open(INDEX);
  await shoot(editor, 'warning', () => editor.word('src/api.ts').hover());

  await editor.open('src/cart.ts');
  await shoot(editor, 'marks', () => editor.word('cartTotal').hover());

  await editor.command('nightjar.dream');
  await editor.closeAll();
  await editor.open(INDEX);
  await editor.command('workbench.action.newGroupBelow');
  await editor.command('nightjar.reviewAll');
  await shoot(editor, 'review');

  await editor.closeAll();
  await editor.open(INDEX);
  await editor.command('cursorBottom');
  await shoot(editor, 'cut');
}

async function main(): Promise<void> {
  Object.assign(process.env, await obtainEditor());
  const box = sandbox();
  await layOutExample(box.dir, box.project().surroundings);
  const { dropped } = await box.api().verify.takeAnswer(JSON.stringify({ verdicts: VERDICTS }));
  if (dropped.length > 0) throw new Error(`The gate dropped a verdict: ${JSON.stringify(dropped)}`);
  const editor = await openEditor(box, { settings: SETTINGS });
  try {
    await tour(editor);
  } finally {
    await editor.close();
    fs.rmSync(box.home, { recursive: true, force: true, maxRetries: 5 });
  }
  fs.copyFileSync(path.join(ROOT, 'test-results', 'verdict-dark.png'), path.join(ROOT, 'media', 'screenshot.png'));
}

void main();
