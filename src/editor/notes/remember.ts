/** "Remember This": a note about the selected code. */
import path from 'node:path';
import * as vscode from 'vscode';
import { enclosingSymbol, symbolDeclaredBy } from '../../app/data';
import type { Memo, Similar } from '../../app/remember';
import { NightjarError } from '../../base/errors';
import { hitItem, openHit, type HitItem } from '../search/hits';
import type { Folder } from '../session/folder';
import type { Session } from '../session/session';
import { inert } from '../ui/text';
import { saveFirst, undoChange } from './changes';

const IDENTIFIER = /^[\p{L}_$][\p{L}\p{N}_$]*$/u;
const RELATIONS = { repeats: 'says the same', opposes: 'says otherwise', related: 'related' };

export function registerRemember(session: Session): vscode.Disposable[] {
  /** What was typed and not written, so that a refusal or a look at another entry loses no words. */
  const unwritten = new Map<string, Partial<Memo>>();

  async function rememberThis(): Promise<void> {
    const editor = vscode.window.activeTextEditor;
    const [holder] = editor ? session.foldersOf(editor.document.uri) : [];
    const folder = holder ?? (await session.pickFolder('Which project is the note for?'));
    const isCode = editor && holder && holder.noteOf(editor.document.uri) === undefined;
    const code = isCode ? { file: holder.fileOf(editor.document.uri), symbol: await symbolAt(editor) } : undefined;
    if (isCode && code?.symbol !== undefined) await saveFirst([editor.document.uri]);

    const place = [code?.symbol, code && path.basename(code.file)].filter(Boolean).join(' in ');
    const title = inert(place ? `Remember: ${place}` : 'Remember');
    const about = JSON.stringify([folder.id, code]);
    const earlier = unwritten.get(about);
    const text = await ask({
      title,
      prompt: 'What should the agent know? One fact, in a sentence or two.',
      value: earlier?.text,
      validateInput: typed => (typed.trim() === '' ? 'Type what to remember.' : undefined),
    });
    unwritten.set(about, { ...earlier, text });
    await showSimilar(session, folder, title, await folder.api.remember.similarEntries(text));
    const why = await ask({ title, prompt: 'Why is it so? You may leave this empty.', value: earlier?.why });
    unwritten.set(about, { text, why });

    const { id, note } = await folder.api.remember.remember({ ...code, text, why }, { force: true });
    if (id === undefined || note === undefined) throw new NightjarError('Nothing was written.');
    unwritten.delete(about);
    await folder.refresh();
    void session.guard(() => report(folder, id, note));
  }

  return [session.command('remember', rememberThis)];
}

async function ask(options: vscode.InputBoxOptions): Promise<string> {
  const typed = await vscode.window.showInputBox({ ...options, ignoreFocusOut: true });
  if (typed === undefined) throw new vscode.CancellationError();
  return typed;
}

/** The selected name or declaration, or else the innermost declaration around the selection. */
async function symbolAt({ document, selection }: vscode.TextEditor): Promise<string | undefined> {
  const selected = document.getText(selection).trim();
  if (IDENTIFIER.test(selected)) return selected;
  const [source, { fileName }] = [document.getText(), document];
  const first = selection.start.line + 1;
  // A selection of whole lines ends at the start of the next.
  const last = Math.max(first, selection.end.line + Math.sign(selection.end.character));
  return (
    symbolDeclaredBy(source, fileName, first, last) ??
    (await outlinedAround(document, selection)) ??
    enclosingSymbol(source, fileName, first)
  );
}

/** Only a language that has an extension has an outline. */
async function outlinedAround(document: vscode.TextDocument, selection: vscode.Range): Promise<string | undefined> {
  const symbols = await vscode.commands.executeCommand<vscode.DocumentSymbol[] | undefined>(
    'vscode.executeDocumentSymbolProvider',
    document.uri,
  );
  // A selection of whole lines starts in the indentation, outside the declaration.
  const { firstNonWhitespaceCharacterIndex: indent } = document.lineAt(selection.start);
  const start = selection.start.with({ character: Math.max(selection.start.character, indent) });
  const around = (level: vscode.DocumentSymbol[]): vscode.DocumentSymbol[] =>
    level.filter(({ range }) => range.contains(start)).flatMap(symbol => [symbol, ...around(symbol.children)]);
  // A local variable would be a poor anchor.
  const isAnchor = ({ name, kind }: vscode.DocumentSymbol, depth: number): boolean =>
    IDENTIFIER.test(name) && (depth === 0 || ![vscode.SymbolKind.Variable, vscode.SymbolKind.Constant].includes(kind));
  return around(symbols ?? []).findLast(isAnchor)?.name;
}

/** Cancels the command unless the person still wants the note. */
async function showSimilar(session: Session, folder: Folder, title: string, similar: Similar[]): Promise<void> {
  if (similar.length === 0) return;
  const items: (HitItem | vscode.QuickPickItem)[] = [
    ...similar.map(hit => ({ ...hitItem(hit), description: RELATIONS[hit.relation] })),
    { label: '$(add) Remember it as a new note' },
  ];
  const placeHolder = 'Memory has something like this. Open it, or write the new note all the same.';
  const picked = await vscode.window.showQuickPick(items, { title, placeHolder, ignoreFocusOut: true });
  if (picked && !('hit' in picked)) return;
  if (picked) await openHit(session, folder, picked.hit);
  throw new vscode.CancellationError();
}

async function report(folder: Folder, id: string, note: string): Promise<void> {
  const message = inert(`Remembered in ${path.basename(note)}.`);
  const choice = await vscode.window.showInformationMessage(message, 'Open', 'Undo');
  if (choice === 'Open') await folder.show(note);
  if (choice === 'Undo') await undoChange(folder, id);
}
