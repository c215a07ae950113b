import * as vscode from 'vscode';

/** A quick pick whose items are what `find` returns for the typed text, in that order. */
export function pickAsTyped<Item extends vscode.QuickPickItem>(
  { title, placeholder }: { title: string; placeholder: string },
  find: (query: string) => Item[] | Promise<Item[]>,
): Promise<Item | undefined> {
  const pick = vscode.window.createQuickPick<Item>();
  // VS Code would sort the items by its own fuzzy match. It honours `sortByLabel`, though its types leave that out.
  Object.assign(pick, { title, placeholder, sortByLabel: false });
  let showing = Promise.resolve();

  return new Promise<Item | undefined>((resolve, reject) => {
    async function show(query: string): Promise<void> {
      pick.busy = true;
      const items = await find(query);
      if (query !== pick.value) return;
      pick.items = items.map(item => ({ ...item, alwaysShow: true }));
      pick.busy = false;
      pick.title = items.length === 0 && query.trim() !== '' ? `${title}: nothing found` : title;
    }
    const update = (): void => void (showing = show(pick.value).catch(reject));
    pick.onDidChangeValue(update);
    pick.onDidAccept(() => {
      // Enter straight after typing means the best match of what was typed, not of the query before it.
      const chosen = pick.busy ? showing.then(() => pick.items[0]) : Promise.resolve(pick.selectedItems[0]);
      void chosen.then(item => item && resolve(item));
    });
    pick.onDidHide(() => resolve(undefined));
    pick.show();
    update();
  }).finally(() => pick.dispose());
}
