/** Versions of notes, each stored once under the hash of its bytes. */
import fs from 'node:fs';
import path from 'node:path';
import { NightjarError } from '../base/errors';
import { readBytes } from '../base/files';
import { sha256 } from '../base/hash';
import type { Project } from '../project/project';

export const BLOB_FOLDER = 'blobs';

/** Call it under the lock. A copy of a note that stays in memory need not wait for the disk; `flush` is for the rest. */
export function storeBlob({ stateDir }: Project, bytes: Buffer, { flush = true } = {}): string {
  const blob = sha256(bytes);
  const file = path.join(stateDir, BLOB_FOLDER, blob);
  if (!readBytes(file, Infinity)?.equals(bytes)) {
    fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
    fs.writeFileSync(file, bytes, { mode: 0o600 });
  }
  if (flush) flushToDisk(file);
  return blob;
}

export function readBlob({ stateDir }: Project, blob: string): Buffer {
  const file = path.join(stateDir, BLOB_FOLDER, blob);
  const bytes = readBytes(file, Infinity);
  if (bytes && sha256(bytes) === blob) return bytes;
  throw new NightjarError(`${file} is ${bytes ? 'damaged' : 'missing'}, so that version cannot be read.`);
}

export function textOfVersion(project: Project, version: { blob: string } | undefined): string | undefined {
  return version && readBlob(project, version.blob).toString();
}

function flushToDisk(file: string): void {
  const descriptor = fs.openSync(file, 'r+');
  try {
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}
