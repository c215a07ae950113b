/** What a person does in the window, and what they see there. File names are those of the sandbox. */
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ROOT } from './obtain';

/** How long to wait for anything to show. Set it lower to fail fast while writing a test. */
const PATIENCE_MS = Number(process.env.TEST_PATIENCE_MS ?? 30_000);

/** Waits until the assertions in `check` hold, and returns its result. It must only look, and never act. */
export async function eventually(check) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline || error.message === 'The extension host died.') throw error;
      await sleep(100);
    }
  }
}

/** VS Code holds a tree's redraw back for this long after the one before. */
const REDRAW_DEBOUNCE_MS = 200;

export function workbench(page, host, box) {
  page.setDefaultTimeout(PATIENCE_MS);
  const pane = title =>
    page.locator('.sidebar .pane', { has: page.locator('.pane-header .title', { hasText: title }) });
  const quickInput = page.locator('.quick-input-box input');
  const quickRow = text => page.locator('.quick-input-list .monaco-list-row', { hasText: text }).first();
  const openPalette = text => bench.command('workbench.action.quickOpen', `>${text}`);

  const bench = {
    pane,
    quickRow,
    /** A row of the view with that title. */
    row: (view, text) => pane(view).getByRole('treeitem').filter({ hasText: text }).first(),
    rows: view => pane(view).getByRole('treeitem').allInnerTexts(),
    /** Clicks a row, or a button in it, once no redraw can take the click away. */
    async clickRow(target, options = {}) {
      await target.waitFor();
      await bench.drawn();
      await target.click(options);
    },
    async unfold(view, text) {
      const row = pane(view).locator('[role=treeitem][aria-expanded]').filter({ hasText: text }).first();
      await row.waitFor();
      await bench.drawn();
      if ((await row.getAttribute('aria-expanded')) === 'false') await row.locator('.monaco-tl-twistie').click();
      await row.and(page.locator('[aria-expanded=true]:not(:has(.codicon-tree-item-loading))')).waitFor();
    },
    /** Waits until the extension host's timers of up to `ms` have fired. They fire in order, whatever the load. */
    timersFired: ms => host((_, ms) => new Promise(resolve => setTimeout(resolve, ms)), ms),
    /** Waits until no redraw that Nightjar has asked for is left. A view's own refresh queues up behind those. */
    async drawn() {
      await bench.timersFired(REDRAW_DEBOUNCE_MS);
      for (const view of ['memory', 'proposals'])
        await bench.command(`workbench.actions.treeView.nightjar.${view}.refresh`);
    },
    toast: text => page.locator('.notification-toast', { hasText: text }).first(),
    /** VS Code shows no toast for the fourth notification within a moment, but lists it here. */
    notification: text => page.locator('.notifications-center .notification-list-item', { hasText: text }).first(),
    hover: text => page.locator('.monaco-hover:visible', { hasText: text }).first(),
    /** The comment in a proposal's diff, and a link in it. */
    thread: text => page.locator('.review-widget:visible', { hasText: text }).first(),
    threadLink: text => page.locator('.review-widget:visible .comment-body a').getByText(text, { exact: true }).first(),
    statusItem: text => page.locator('.statusbar-item', { hasText: text }).first(),
    activeTab: text => page.locator('.editor-group-container.active .tab.active', { hasText: text }),
    titleButton: name => page.locator('.editor-actions').getByRole('button', { name }),

    /** Runs a command to its end. */
    command: (id, ...args) =>
      host(async (vscode, id, args) => void (await vscode.commands.executeCommand(id, ...args)), id, args),
    /** Starts a command that will wait for the person. */
    start: (id, ...args) => host((vscode, id, args) => void vscode.commands.executeCommand(id, ...args), id, args),
    showSidebar: () => bench.command('workbench.view.extension.nightjar'),
    async viewButton(view, name) {
      await pane(view).locator('.pane-header').hover();
      await pane(view).locator('.pane-header').getByRole('button', { name }).click();
    },
    /** The palette does not update while it is open, so the command must apply before this is called. */
    async palette(title) {
      await openPalette(title);
      await quickRow(title).click();
    },
    /** The titles of Nightjar's commands that the palette offers now. */
    async paletteTitles() {
      await openPalette('Nightjar: ');
      await quickRow('Nightjar: ').waitFor();
      // The list draws only the rows on screen.
      const titles = new Set<string>();
      for (;;) {
        const { texts, endsHere } = await page.locator('.quick-input-list').evaluate(list => ({
          texts: [...list.querySelectorAll('.label-name')].map(label => label.textContent),
          endsHere: list.querySelector('[data-last-element=true]') !== null,
        }));
        for (const text of texts) titles.add(text);
        if (endsHere) break;
        await quickInput.press('PageDown');
      }
      await quickInput.press('Escape');
      return [...titles]
        .filter(title => /^Nightjar: (?!Focus on)/.test(title))
        .map(title => title.slice('Nightjar: '.length));
    },
    async answer(text) {
      await quickInput.fill(text);
      await page.keyboard.press('Enter');
    },

    /** Opens a file at its top. The editor may still hold what an earlier test had under that name, so it is read again. */
    open: name =>
      host(async (vscode, file) => {
        const { document } = await vscode.window.showTextDocument(vscode.Uri.file(file), { preview: false });
        if (!document.isDirty) await vscode.commands.executeCommand('workbench.action.files.revert');
        await vscode.commands.executeCommand('cursorTop');
      }, box.path(name)),
    /** Inserts text before a line (from 1) of the active editor, without saving. */
    insert: (line, text) =>
      host(
        (vscode, line, text) =>
          vscode.window.activeTextEditor.edit(edit => edit.insert(new vscode.Position(line - 1, 0), text)),
        line,
        text,
      ),
    /** The active editor's file, text and cursor line (from 1). */
    active: () =>
      host(vscode => {
        const { document, selection } = vscode.window.activeTextEditor;
        return { file: document.uri.fsPath, text: document.getText(), line: selection.active.line + 1 };
      }),
    diagnostics: name =>
      host(
        (vscode, file) =>
          vscode.languages
            .getDiagnostics(vscode.Uri.file(file))
            .filter(({ source }) => source === 'Nightjar')
            .map(({ code, message, range, severity }) => ({
              rule: code?.value,
              page: code?.target.toString(),
              message,
              severity: vscode.DiagnosticSeverity[severity],
              line: range.start.line + 1,
              columns: [range.start.character + 1, range.end.character + 1],
            })),
        box.path(name),
      ),
    /** The lines that have a gutter mark, in an editor that is scrolled to the top. */
    markedLines: () =>
      page
        .locator('.glyph-margin-widgets [class*="TextEditorDecorationType"]')
        .evaluateAll(marks =>
          marks.map(mark => Math.round(mark.offsetTop / mark.offsetHeight) + 1).sort((a, b) => a - b),
        ),
    /** The first token of the active editor that holds this text. */
    word: text => page.locator('.editor-group-container.active .view-line span span', { hasText: text }).first(),
    async followLink(text) {
      const link = page.locator('.editor-group-container.active .detected-link', { hasText: text }).first();
      await link.hover();
      // The modifier makes the editor draw the link anew, so the click goes to the place and not to the element.
      await page.keyboard.down('ControlOrMeta');
      await page.mouse.down();
      await page.mouse.up();
      await page.keyboard.up('ControlOrMeta');
    },
    lenses: () => page.locator('.editor-group-container.active .codelens-decoration a'),
    /** Runs the quick fix of a line (from 1) whose title starts so. */
    quickFix: (name, line, title) =>
      host(
        async (vscode, file, line, title) => {
          const run = vscode.commands.executeCommand;
          const document = await vscode.workspace.openTextDocument(file);
          const actions = await run('vscode.executeCodeActionProvider', document.uri, document.lineAt(line - 1).range);
          const action = actions.find(candidate => candidate.title.startsWith(title));
          if (!action) throw new Error(`No such fix among: ${actions.map(candidate => candidate.title)}`);
          await run(action.command.command, ...action.command.arguments);
        },
        box.path(name),
        line,
        title,
      ),
    configure: (key, value) =>
      host(
        (vscode, key, value) => vscode.workspace.getConfiguration().update(key, value ?? undefined, true),
        key,
        value,
      ),
    /** Drops unsaved changes and closes every editor and message. */
    closeAll: () =>
      host(async vscode => {
        const run = vscode.commands.executeCommand;
        await run('workbench.action.closeQuickOpen');
        for (const document of vscode.workspace.textDocuments.filter(({ isDirty }) => isDirty)) {
          await vscode.window.showTextDocument(document);
          await run('workbench.action.revertAndCloseActiveEditor');
        }
        await run('workbench.action.closeAllEditors');
        await run('notifications.clearAll');
      }),
    screenshot: name => page.screenshot({ path: path.join(ROOT, 'test-results', `${name}.png`) }),
  };
  return bench;
}
