/** The only code that writes memory. It replaces files in one step each, beside a writer that takes no lock. */
import fs from 'node:fs';
import path from 'node:path';
import { codeOf, ifPossible } from '../../base/errors';
import { readBytes, realTarget, stat } from '../../base/files';
import { contentId } from '../../base/hash';
import { discard, pause, retryWhileHeld } from '../../base/held';
import { ancestors, isInside } from '../../base/paths';
import { lstat, isDeadSymlink, type Content } from '../../state/content';
import { explainingFailure } from '../../state/failure';
import { keepOldFile, tryLink, type OldFile } from './old-file';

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

/** The old file, still within reach after the rename, and as much of it as the new file accounts for. */
interface Replaced extends Swap {
  before: Content;
  old: OldFile;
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
    for (const { file } of swaps) discardLeftovers(file);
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
    for (const { old } of replaced) old.close();
    for (const { file } of swaps) discardLeftovers(file);
  }
}

/** Whether this version lies beside the file, which means that it was never put in place. */
export function isPrepared(file: string, { bytes }: Content): boolean {
  const prepared = preparedFor(file);
  return lstat(prepared)?.nlink === 1 && (readBytes(prepared)?.equals(bytes) ?? false);
}

/** One that cannot be removed now is no reason to fail. It goes at the file's next write. */
export function discardLeftovers(file: string): void {
  for (const leftover of [preparedFor(file), spareFor(file)].filter(lstat)) {
    ifPossible(() => explainingFailure(leftover, () => discard(leftover)));
  }
}

/** The topmost folder that writing this file would have to make. */
export function missingFolder(file: string): string | undefined {
  return ancestors(path.dirname(file)).findLast(dir => !lstat(dir));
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

function spareFor(file: string): string {
  return preparedFor(file).replace(/tmp$/, 'old');
}

function prepare({ file, before, after }: Swap): void {
  if (!after) return;
  const prepared = preparedFor(file);
  fs.mkdirSync(path.dirname(prepared), { recursive: true });
  // A removed symlink comes back as one, if what it pointed to is still the same.
  if (!before && after.link && readBytes(path.resolve(path.dirname(prepared), after.link))?.equals(after.bytes)) {
    fs.symlinkSync(after.link, prepared);
    return;
  }

  fs.writeFileSync(prepared, after.bytes, { flag: 'wx', mode: after.mode, flush: true });
  keepOwner(file, prepared);
  retryWhileHeld(() => {
    fs.chmodSync(prepared, after.mode);
    fs.utimesSync(prepared, after.modifiedMs / 1000, after.modifiedMs / 1000);
  });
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
  const isTaken = (): boolean => lstat(target) !== undefined && !isDeadSymlink(target);
  if (Boolean(before) !== isTaken()) throw new ChangedMeanwhile(file);
  if (!before) {
    // Unlike a rename, a link never replaces a note that has just been created.
    if (!lstat(prepared)?.isSymbolicLink() && tryLink(prepared, target)) return;
    retryWhileHeld(() => {
      if (isTaken()) throw new ChangedMeanwhile(file);
      fs.renameSync(prepared, target);
    });
    return;
  }

  const old = keepOldFile(file, spareFor(file), { isReplaced: after !== undefined });
  let known = before.bytes;
  try {
    retryWhileHeld(() => {
      const now = old.current();
      const appended = now && appendedTo(known, now);
      if (!appended || (!after && appended.length > 0)) throw new ChangedMeanwhile(file);
      if (appended.length > 0) fs.appendFileSync(prepared, appended);
      known = now;
      // Removing a symlinked note removes the link. What it points to may serve others.
      if (after) fs.renameSync(prepared, target);
      else old.remove();
    });
    replaced.push({ ...swap, before, old, known });
  } catch (error) {
    old.close();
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
function carryOver({ file, before, after, old, known }: Replaced): boolean {
  const last = old.last();
  if (!last || last.bytes.equals(known) || (!after && before.link !== undefined)) return true;
  const appended = after && appendedTo(known, last.bytes);
  if (appended) {
    retryWhileHeld(() => fs.appendFileSync(file, appended));
    return true;
  }
  prepare({ file, before, after: { ...before, ...last } });
  retryWhileHeld(() => fs.renameSync(preparedFor(file), realTarget(file)));
  return false;
}

/** The whole lines that were added at the end, or nothing if the file changed in any other way. */
function appendedTo(old: Buffer, now: Buffer): Buffer | undefined {
  if (!now.subarray(0, old.length).equals(old)) return undefined;
  const tail = now.subarray(old.length);
  return tail.length === 0 || old.length === 0 || old.at(-1) === NEWLINE ? tail : undefined;
}
