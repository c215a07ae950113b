/** The only code that writes memory. It replaces files in one step each, beside a writer that takes no lock. */
import fs from 'node:fs';
import path from 'node:path';
import { codeOf } from '../../base/errors';
import { readBytes, realTarget, stat } from '../../base/files';
import { contentId } from '../../base/hash';
import { ancestors, isInside } from '../../base/paths';
import { entryAt, type Content } from '../../state/content';
import { explainingFailure } from '../../state/failure';
import { pause } from '../../state/lock';

export interface Swap {
  file: string;
  before?: Content;
  after?: Content;
}

/** Someone else wrote the file after it was read. Their text is in place, and ours is not. */
export class ChangedMeanwhile extends Error {
  constructor(readonly file: string) {
    super(`${file} was changed by another program.`);
  }
}

/** How long a writer that opened the old file just before the rename gets to finish. */
const GRACE_MS = 25;
const NEWLINE = 0x0a;

/** The old file, still open after the rename, and as much of it as the new file accounts for. */
interface Replaced extends Swap {
  before: Content;
  descriptor: number;
  known: Buffer;
}

/**
 * New files come first and removals last, so that no text is missing from memory at any moment. If it fails, `written`
 * holds the files that have our change in them.
 */
export function swapAll(swaps: readonly Swap[], written = new Set<string>()): void {
  const rank = ({ before, after }: Swap): number => (after ? Number(before !== undefined) : 2);
  const replaced: Replaced[] = [];
  try {
    for (const swap of swaps) explainingFailure(swap.file, () => prepare(swap));
    try {
      for (const swap of swaps.toSorted((a, b) => rank(a) - rank(b))) {
        explainingFailure(swap.file, () => putInPlace(swap, replaced));
        written.add(swap.file);
      }
    } finally {
      if (replaced.length > 0) pause(GRACE_MS);
      carryAllOver(replaced, written);
    }
  } finally {
    for (const { descriptor } of replaced) fs.closeSync(descriptor);
    for (const { file } of swaps) discardPrepared(file);
  }
}

/** Whether this version lies beside the file, which means that it was never put in place. */
export function isPrepared(file: string, { bytes }: Content): boolean {
  return readBytes(preparedFor(file))?.equals(bytes) ?? false;
}

export function discardPrepared(file: string): void {
  if (entryAt(preparedFor(file))) fs.rmSync(preparedFor(file));
}

/** The topmost folder that writing this file would have to make. */
export function missingFolder(file: string): string | undefined {
  return ancestors(path.dirname(file)).findLast(dir => !entryAt(dir));
}

/** Removes the folders from the file's own up to `top`, as far as they are empty. */
export function removeEmptyFolders(file: string, top: string): void {
  try {
    for (const dir of ancestors(path.dirname(file)).filter(dir => isInside(top, dir))) fs.rmdirSync(dir);
  } catch {
    // A folder that holds something stays.
  }
}

/** Beside the real file, and under a name that no agent loads. */
function preparedFor(file: string): string {
  const target = realTarget(file);
  return path.join(path.dirname(target), `.nightjar-${contentId(path.basename(target))}.tmp`);
}

function prepare({ file, before, after }: Swap): void {
  if (!after) return;
  const prepared = preparedFor(file);
  fs.mkdirSync(path.dirname(prepared), { recursive: true });
  discardPrepared(file);
  // A removed symlink comes back as one, if what it pointed to is still the same.
  if (!before && after.link && readBytes(path.resolve(path.dirname(prepared), after.link))?.equals(after.bytes)) {
    fs.symlinkSync(after.link, prepared);
    return;
  }

  fs.writeFileSync(prepared, after.bytes, { flag: 'wx', mode: after.mode, flush: true });
  keepOwner(file, prepared);
  fs.chmodSync(prepared, after.mode);
  fs.utimesSync(prepared, after.modifiedMs / 1000, after.modifiedMs / 1000);
}

function keepOwner(file: string, prepared: string): void {
  const [old, made] = [stat(file), fs.statSync(prepared)];
  try {
    if (old && (old.uid !== made.uid || old.gid !== made.gid)) fs.chownSync(prepared, old.uid, old.gid);
  } catch (error) {
    // Only root may give a file away.
    if (codeOf(error) !== 'EPERM') throw error;
  }
}

function putInPlace(swap: Swap, replaced: Replaced[]): void {
  const { file, before, after } = swap;
  const [target, prepared] = [realTarget(file), preparedFor(file)];
  if (Boolean(before) !== Boolean(entryAt(target))) throw new ChangedMeanwhile(file);
  if (!before) {
    fs.renameSync(prepared, target);
    return;
  }

  const descriptor = fs.openSync(target, 'r');
  try {
    const known = readOpen(descriptor);
    const appended = appendedTo(before.bytes, known);
    if (!appended || (!after && appended.length > 0)) throw new ChangedMeanwhile(file);
    if (appended.length > 0) fs.appendFileSync(prepared, appended);
    if (fs.fstatSync(descriptor).ino !== stat(target)?.ino) throw new ChangedMeanwhile(file);
    // Removing a symlinked note removes the link. What it points to may serve others.
    if (after) fs.renameSync(prepared, target);
    else fs.unlinkSync(file);
    replaced.push({ ...swap, before, descriptor, known });
  } catch (error) {
    fs.closeSync(descriptor);
    throw error;
  }
}

/** Brings over what was written to the old files after the comparison. */
function carryAllOver(replaced: readonly Replaced[], written: Set<string>): void {
  const overwritten = replaced.filter(old => !explainingFailure(old.file, () => carryOver(old)));
  for (const { file } of overwritten) written.delete(file);
  if (overwritten[0]) throw new ChangedMeanwhile(overwritten[0].file);
}

/** Late appends join the new file. After any other late write, the other writer's text wins and this is false. */
function carryOver({ file, before, after, descriptor, known }: Replaced): boolean {
  const last = readOpen(descriptor);
  if (last.equals(known) || (!after && before.link !== undefined)) return true;
  const appended = after && appendedTo(known, last);
  if (appended) {
    fs.appendFileSync(file, appended);
    return true;
  }
  prepare({ file, before, after: { ...before, bytes: last, modifiedMs: fs.fstatSync(descriptor).mtimeMs } });
  fs.renameSync(preparedFor(file), realTarget(file));
  return false;
}

/** The whole lines that were added at the end, or nothing if the file changed in any other way. */
function appendedTo(old: Buffer, now: Buffer): Buffer | undefined {
  if (!now.subarray(0, old.length).equals(old)) return undefined;
  const tail = now.subarray(old.length);
  return tail.length === 0 || old.length === 0 || old.at(-1) === NEWLINE ? tail : undefined;
}

function readOpen(descriptor: number): Buffer {
  const bytes = Buffer.alloc(fs.fstatSync(descriptor).size);
  return bytes.subarray(0, fs.readSync(descriptor, bytes, 0, bytes.length, 0));
}
