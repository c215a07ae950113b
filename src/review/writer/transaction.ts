import { isUtf8 } from 'node:buffer';
import path from 'node:path';
import { isNoteFile } from '../../agents';
import { isWritable } from '../../agents/writable';
import { NightjarError } from '../../base/errors';
import { adviceOn, realTarget, stat } from '../../base/files';
import { ancestors, isBarredOnWindows } from '../../base/paths';
import { splitLines } from '../../base/text';
import type { Edit } from '../../edits/edit';
import { hasHiddenValues, isAgentSettings, withValuesFrom } from '../../edits/settings-values';
import { FileWeaves } from '../../edits/weaves';
import { displayPath, type Project } from '../../project/project';
import { readStored } from '../../project/stored';
import { lstat, isDeadSymlink, readContent, sameBytes, storeContent, type Content } from '../../state/content';
import { DECISIONS, type Decision } from '../../state/decisions';
import { appendBatch, checkoutFinder, newEntry, readEntries, type JournalEntry } from '../../state/journal';
import { writeCheck, type WriteCheck } from '../../state/permission';
import { packed, QUEUE, withFolders, type Queue } from '../../state/queue';
import { outsideEntries, SEEN, withVersions, type Seen } from '../../state/seen';
import { stage, together } from '../../state/staged';
import { missingFolder, swapAll, type Swap } from './swap';

export type Description = Omit<JournalEntry, 'id' | 'at' | 'files'>;

export type Planned = Pick<Swap, 'file' | 'after'>;

const NEW_FILE_MODE = 0o644;
const OWNER_MAY_WRITE = 0o200;

/** Changes to memory, the queue and the decisions, planned on the files as they are now and then made together. */
export class Transaction {
  readonly queue: Queue;
  readonly decisions: Decision[];
  readonly weaves: FileWeaves;
  /** The files on disk that `commit` has changed so far. */
  readonly written = new Set<string>();
  private readonly seen: Seen;
  private readonly swaps = new Map<string, Swap>();
  private readonly steps: { entry: JournalEntry; swaps: Swap[] }[] = [];
  private whyNotWritable?: WriteCheck;

  constructor(readonly project: Project) {
    this.queue = readStored(project, QUEUE);
    this.decisions = readStored(project, DECISIONS);
    this.seen = readStored(project, SEEN);
    this.weaves = new FileWeaves(this.queue.weaves, file => this.content(file)?.bytes.toString());
  }

  /** The file with all that is planned so far. */
  content(file: string): Content | undefined {
    return this.swapOf(file).after;
  }

  changedFiles(): string[] {
    return this.netSwaps().map(({ file }) => file);
  }

  /** Why these files may not be edited, if they may not. */
  refusal(files: readonly string[], kind?: string): string | undefined {
    const garbled = files.find(file => !isUtf8(this.content(file)?.bytes ?? Buffer.of()));
    if (garbled !== undefined) return `${displayPath(this.project, garbled)} is not UTF-8, so it is never edited.`;
    return this.refusalToReplace(files, kind);
  }

  /** Why these files may not be replaced whole, if they may not. */
  refusalToReplace(files: readonly string[], kind?: string): string | undefined {
    const whyNotWritable = (this.whyNotWritable ??= writeCheck(withFolders(this.project, this.queue.folders)));
    return files.map(file => whyNotWritable(file, kind) ?? this.hindrance(file)).find(why => why !== undefined);
  }

  /** As for `refusalToReplace`, but a note may also return to a store that has vanished with it. */
  refusalToRestore(files: readonly string[]): string | undefined {
    const checkoutOf = checkoutFinder(this.project, readEntries(this.project));
    const isVacant = (file: string): boolean =>
      isNoteFile(file) &&
      (!lstat(file) || isDeadSymlink(file)) &&
      (realTarget(file) === file || (isDeadSymlink(file) && isWritable(this.project, file))) &&
      checkoutOf(file) === this.project.checkout &&
      deadLinkAbove(file) === undefined;
    return this.refusalToReplace(files.filter(file => !isVacant(file)));
  }

  /** Applies edits that have no obstacle to the weaves, and gives the files for `replace`. They keep their age. */
  edited(edits: readonly Edit[], { touch = false } = {}): Planned[] {
    this.weaves.apply(edits);
    const now = this.project.surroundings.now().getTime();
    return [...new Set(edits.map(({ file }) => file))].map(file => {
      const text = this.weaves.text(file);
      const old = this.content(file) ?? this.sourceOfMoved(file, edits);
      const { mode = NEW_FILE_MODE, modifiedMs = now, link } = old ?? {};
      if (text === undefined) return { file, after: undefined };
      return { file, after: { bytes: Buffer.from(text), mode, modifiedMs: touch ? now : modifiedMs, link } };
    });
  }

  /** Plans whole versions of files. Returns the id of their journal entry. */
  replace(description: Description, contents: readonly Planned[]): string {
    const swaps = contents.map(({ file, after }) => ({
      file,
      before: this.content(file),
      after: after && this.withValues(file, after),
    }));
    for (const { file, after } of swaps) {
      this.weaves.overwrite(file, after?.bytes.toString());
      this.swapOf(file).after = after;
    }
    const entry = newEntry(this.project, { ...description, files: [] });
    this.steps.push({ entry, swaps });
    return entry.id;
  }

  /** After a failure here, `recover` takes back whatever was written. */
  commit(): void {
    const { project, seen } = this;
    const queue = packed(this.weaves, this.queue);
    if (this.steps.length === 0) {
      together(project, () => {
        stage(project, DECISIONS, this.decisions);
        stage(project, QUEUE, queue);
      });
      return;
    }

    const swaps = this.netSwaps();
    const found = swaps.map(({ file, before }) => ({ file, after: storeContent(project, file, before) }));
    const left = swaps.map(({ file, after }) => ({ file, after: storeContent(project, file, after) }));
    const entries = this.steps.map(({ entry, swaps }) => ({
      ...entry,
      files: swaps.map(({ file, before, after }) => ({
        file,
        before: storeContent(project, file, before),
        after: storeContent(project, file, after),
        newFolder: missingFolder(file),
      })),
    }));
    appendBatch(project, [...outsideEntries(project, seen, found), ...entries], () => {
      stage(project, QUEUE, queue);
      stage(project, DECISIONS, this.decisions);
      stage(project, SEEN, withVersions(seen, left));
      swapAll(swaps, this.written);
    });
  }

  /** Nightjar keeps the agent's settings without their values, so these come from the file. */
  private withValues(file: string, content: Content): Content {
    if (!isAgentSettings(file)) return content;
    const text = withValuesFrom(this.content(file)?.bytes.toString() ?? '', content.bytes.toString());
    if (!hasHiddenValues(text)) return { ...content, bytes: Buffer.from(text) };
    throw new NightjarError(
      `That version of ${displayPath(this.project, file)} had values that Nightjar does not keep.`,
    );
  }

  /** A new note that is cut from another is as old and as private as that one. */
  private sourceOfMoved(file: string, edits: readonly Edit[]): Omit<Content, 'bytes'> | undefined {
    const lines = new Set(splitLines(this.weaves.text(file) ?? '').filter(line => /\p{L}/u.test(line)));
    const source = edits.find(edit => this.weaves.textsOf(edit.file, edit.hides).some(line => lines.has(line)));
    const content = source && this.content(source.file);
    return content && { mode: content.mode, modifiedMs: content.modifiedMs };
  }

  private swapOf(file: string): Swap {
    let swap = this.swaps.get(file);
    if (!swap) {
      const content = readContent(file);
      swap = { file, before: content, after: content };
      this.swaps.set(file, swap);
    }
    return swap;
  }

  private netSwaps(): Swap[] {
    return [...this.swaps.values()].filter(({ before, after }) => !sameBytes(before, after));
  }

  private hindrance(file: string): string | undefined {
    const name = displayPath(this.project, file);
    const { before } = this.swapOf(file);
    const isUnsaved = [...this.project.surroundings.unsaved.keys()].some(open => realTarget(open) === realTarget(file));
    if (isUnsaved) return `${name} has unsaved changes. Save or revert it first.`;
    const isOnWindows = this.project.surroundings.platform === 'win32';
    if (!before && isOnWindows && ancestors(file).some(each => isBarredOnWindows(path.basename(each)))) {
      return `Windows does not allow the name ${name}.`;
    }
    const deadLink = before ? undefined : deadLinkAbove(file);
    if (deadLink !== undefined) {
      return `${displayPath(this.project, deadLink)} is a link to a folder that is gone. Make that folder again first.`;
    }
    if (!before) return lstat(file) && `${name} cannot be read. ${adviceOn(file)}`;
    return before.mode & OWNER_MAY_WRITE ? undefined : `${name} is read-only.`;
  }
}

function deadLinkAbove(file: string): string | undefined {
  return ancestors(path.dirname(file)).find(dir => lstat(dir)?.isSymbolicLink() && !stat(dir));
}

export function refuseIf(refusal: string | undefined): void {
  if (refusal !== undefined) throw new NightjarError(refusal);
}
