/** Versions of notes, each stored once under the hash of its bytes. */
import fs from 'node:fs';
import path from 'node:path';
import { legible } from '../base/bytes';
import { ifPossible, NightjarError } from '../base/errors';
import { listFolder, readBytes, stat } from '../base/files';
import { sha256 } from '../base/hash';
import { retryWhileHeld } from '../base/held';
import { displayPath, type Project } from '../project/project';

export const BLOB_FOLDER = 'blobs';

export function blobFile({ stateDir }: Project, blob: string): string {
  return path.join(stateDir, BLOB_FOLDER, blob);
}

export function listBlobs({ stateDir }: Project): string[] {
  return listFolder(path.join(stateDir, BLOB_FOLDER)).map(({ name }) => name);
}

/** Call it under the lock. A copy of a note that stays in memory need not wait for the disk; `flush` is for the rest. */
export function storeBlob(project: Project, bytes: Buffer, { flush = true } = {}): string {
  const blob = sha256(bytes);
  const file = blobFile(project, blob);
  if (!readBytes(file, Infinity)?.equals(bytes)) {
    fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
    retryWhileHeld(() => fs.writeFileSync(file, bytes, { mode: 0o600 }));
  }
  // An empty write forces the file to disk, also if an earlier call stored it without `flush`.
  if (flush) retryWhileHeld(() => fs.writeFileSync(file, '', { flag: 'r+', flush }));
  return blob;
}

export function readBlob(project: Project, blob: string): Buffer {
  const file = blobFile(project, blob);
  const bytes = readBytes(file, Infinity);
  if (bytes && sha256(bytes) === blob) return bytes;
  throw new NightjarError(`${file} is ${bytes ? 'damaged' : 'missing'}, so that version cannot be read.`);
}

/** Nothing where the version is missing or damaged, for a reader that must go on to the others. */
export function textIfKept(project: Project, version: { blob: string } | undefined): string | undefined {
  return version && ifPossible(() => legible(readBlob(project, version.blob)));
}

export function sizeOfVersion(project: Project, { blob }: { blob: string }): number {
  return stat(blobFile(project, blob))?.size ?? 0;
}

export function unreadableCopy(project: Project, file: string): string {
  return `Nightjar's copy of ${displayPath(project, file)} is missing or damaged, so it cannot be restored.`;
}
