import * as vscode from 'vscode';
import type { Answer, FileTexts } from '../../app/types';
import type { Folder } from '../session/folder';
import type { Session } from '../session/session';
import { isSameProposal, keyOfRef, sideOf, uriOfSide, type ProposalRef } from './ref';

interface Preview extends FileTexts {
  /** The proposed side as the person saved it. */
  typed?: string;
  writtenAt: number;
}

/** The two sides of proposals' diffs, as a file system in memory. Saving a proposed side writes to no note. */
export class Previews implements vscode.FileSystemProvider {
  private readonly changed = new vscode.EventEmitter<vscode.FileChangeEvent[]>();
  readonly onDidChangeFile = this.changed.event;
  private readonly arrived = new vscode.EventEmitter<void>();
  readonly onDidLoad = this.arrived.event;
  private readonly loaded = new Map<string, { ref: ProposalRef; files: Preview[] }>();

  constructor(private readonly session: Session) {}

  /** Against the notes as they are now, unless that would drop what the person has typed. */
  async load(ref: ProposalRef): Promise<FileTexts[]> {
    const folder = this.session.folder(ref.folder);
    await this.recall(folder);
    const known = this.loaded.get(keyOfRef(ref));
    if (known && this.editsOf(ref).length > 0) return known.files;

    const texts = await folder.api.review.previewProposal(ref.id, ref.answer ?? (await sampleAnswer(folder, ref)));
    this.loaded.set(keyOfRef(ref), { ref, files: texts.map(file => ({ ...file, writtenAt: Date.now() })) });
    if (known) {
      const uris = texts.flatMap(({ file }) =>
        (['before', 'after'] as const).map(side => uriOfSide({ ref, file, side })),
      );
      this.changed.fire(uris.map(uri => ({ type: vscode.FileChangeType.Changed, uri })));
    }
    this.arrived.fire();
    return texts;
  }

  /** Takes up what the person saved on proposed sides before this window was loaded. */
  async recall(folder: Folder): Promise<void> {
    for (const { id, answer, files } of await folder.api.review.listRewordings()) {
      const ref = { folder: folder.id, id, answer };
      if (this.loaded.has(keyOfRef(ref))) continue;
      this.loaded.set(keyOfRef(ref), { ref, files: files.map(file => ({ ...file, writtenAt: Date.now() })) });
      this.arrived.fire();
    }
  }

  /** Both sides as they were proposed, once they are loaded. */
  textsOf(ref: ProposalRef): FileTexts[] {
    return this.loaded.get(keyOfRef(ref))?.files ?? [];
  }

  /** The files whose proposed side the person has changed, saved or not. */
  editsOf(ref: ProposalRef): FileTexts[] {
    return (this.loaded.get(keyOfRef(ref))?.files ?? []).flatMap(({ file, before, after, typed }) => {
      const uri = uriOfSide({ ref, file, side: 'after' }).toString();
      const unsaved = vscode.workspace.textDocuments.find(open => open.isDirty && open.uri.toString() === uri);
      // An editor's text never holds the byte-order mark.
      const text = unsaved ? (after?.startsWith('\uFEFF') ? '\uFEFF' : '') + unsaved.getText() : (typed ?? after);
      return text === after ? [] : { file, before, after: text };
    });
  }

  forget(decided: ProposalRef): void {
    for (const [key, { ref }] of this.loaded) if (isSameProposal(ref, decided)) this.loaded.delete(key);
  }

  async stat(uri: vscode.Uri): Promise<vscode.FileStat> {
    const { preview, text, isEditable } = await this.find(uri);
    const permissions = isEditable ? undefined : vscode.FilePermission.Readonly;
    return {
      type: vscode.FileType.File,
      ctime: 0,
      mtime: preview.writtenAt,
      size: Buffer.byteLength(text),
      permissions,
    };
  }

  async readFile(uri: vscode.Uri): Promise<Uint8Array> {
    return Buffer.from((await this.find(uri)).text);
  }

  async writeFile(uri: vscode.Uri, content: Uint8Array): Promise<void> {
    const { ref, preview } = await this.find(uri);
    preview.typed = Buffer.from(content).toString();
    preview.writtenAt = Date.now();
    const { id, answer } = ref;
    await this.session.folder(ref.folder).api.review.keepRewording({ id, answer, files: this.textsOf(ref) });
  }

  watch = (): vscode.Disposable => vscode.Disposable.from();
  readDirectory = (): [] => [];
  createDirectory = (): void => undefined;
  delete = refuse;
  rename = refuse;

  private async find(
    uri: vscode.Uri,
  ): Promise<{ ref: ProposalRef; preview: Preview; text: string; isEditable: boolean }> {
    const wanted = sideOf(uri);
    if (!wanted) throw vscode.FileSystemError.FileNotFound(uri);
    // After a restart, the editor asks for the tabs that it had open.
    if (!this.loaded.has(keyOfRef(wanted.ref))) await this.load(wanted.ref);
    const preview = this.loaded.get(keyOfRef(wanted.ref))?.files.find(({ file }) => file === wanted.file);
    if (!preview) throw vscode.FileSystemError.FileNotFound(uri);
    if (wanted.side === 'before') return { ...wanted, preview, text: preview.before ?? '', isEditable: false };
    return { ...wanted, preview, text: preview.typed ?? preview.after ?? '', isEditable: preview.after !== undefined };
  }
}

/** An open question is shown at the lines that one of its answers would change. */
async function sampleAnswer(folder: Folder, ref: ProposalRef): Promise<Answer | undefined> {
  const listed = (): Folder['proposals'][number] | undefined => folder.proposals.find(({ id }) => id === ref.id);
  // After a restart, the editor asks for its tabs before the proposals are listed.
  if (!listed()) await folder.refreshProposals();
  const { typed, choices } = listed() ?? {};
  const choice = typed ? undefined : choices?.find(({ files }) => files.length > 0);
  return choice && { choice: choice.id };
}

function refuse(uri: vscode.Uri): never {
  throw vscode.FileSystemError.NoPermissions(uri);
}
