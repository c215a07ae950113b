/** Keeps a file within reach after it is replaced or removed, to see what another writer has put there at the last moment. */
import fs from 'node:fs';
import { codeOf } from '../../base/errors';
import { realTarget } from '../../base/files';
import { OPEN_FILES_ARE_HELD, retryWhileHeld } from '../../base/held';
import { lstat, readContent, type Content } from '../../state/content';

export interface OldFile {
  /** What it holds while it is in place. Nothing if another file has taken its name. */
  current: () => Buffer | undefined;
  remove: () => void;
  /** What it holds once it is out of place. Nothing where the file system cannot tell. */
  last: () => Pick<Content, 'bytes' | 'modifiedMs'> | undefined;
  close: () => void;
}

/** `spare` is a free name beside the file. The caller removes what is left under it. */
export function keepOldFile(file: string, spare: string, { isReplaced }: { isReplaced: boolean }): OldFile {
  return OPEN_FILES_ARE_HELD ? keptByName(file, spare, isReplaced) : keptOpen(file);
}

function keptOpen(file: string): OldFile {
  const descriptor = fs.openSync(file, 'r');
  const read = (): Buffer => {
    const bytes = Buffer.alloc(fs.fstatSync(descriptor).size);
    return bytes.subarray(0, fs.readSync(descriptor, bytes, 0, bytes.length, 0));
  };
  const { ino } = fs.fstatSync(descriptor, { bigint: true });
  return {
    current() {
      const bytes = read();
      return inodeOf(file) === ino ? bytes : undefined;
    },
    remove: () => fs.unlinkSync(file),
    last: () => ({ bytes: read(), modifiedMs: fs.fstatSync(descriptor).mtimeMs }),
    close: () => fs.closeSync(descriptor),
  };
}

/** Windows replaces no file that is open, not even for the process that has it open. */
function keptByName(file: string, spare: string, isReplaced: boolean): OldFile {
  const real = realTarget(file);
  // A holder that forbids a rename would also keep us from removing the second name again.
  retryWhileHeld(() => fs.renameSync(real, real));
  let isKept = isReplaced && tryLink(real, spare);
  return {
    current() {
      const bytes = lstat(file) && fs.readFileSync(file);
      return !isKept || inodeOf(file) === inodeOf(spare) ? bytes : undefined;
    },
    remove() {
      // A deleted file would keep its name for as long as anyone has it open.
      isKept = !lstat(file)?.isSymbolicLink();
      if (isKept) fs.renameSync(file, spare);
      else fs.unlinkSync(file);
    },
    last: () => (isKept ? readContent(spare) : undefined),
    close: () => undefined,
  };
}

/** False if the name is taken, or the file system has no hard links. Each system has codes of its own for that. */
export function tryLink(file: string, name: string): boolean {
  try {
    retryWhileHeld(() => fs.linkSync(file, name), ['EBUSY']);
    return true;
  } catch (error) {
    if (codeOf(error) === undefined) throw error;
    return false;
  }
}

/** NTFS uses more bits than a number holds. */
function inodeOf(file: string): bigint | undefined {
  return fs.statSync(file, { bigint: true, throwIfNoEntry: false })?.ino;
}
