import fs from 'node:fs';
import { readBytes, stat } from '../base/files';
import type { Project } from '../project/project';
import { readBlob, storeBlob } from './blobs';
import type { Version } from './journal';

/** A version of a file, with its bytes at hand. */
export type Content = Omit<Version, 'blob'> & { bytes: Buffer };

export function readContent(file: string): Content | undefined {
  const stats = stat(file);
  const bytes = readBytes(file);
  if (!stats || !bytes) return undefined;
  const link = entryAt(file)?.isSymbolicLink() ? fs.readlinkSync(file) : undefined;
  return { bytes, mode: stats.mode & 0o7777, modifiedMs: stats.mtimeMs, link };
}

/** What has this name in its folder, be it a dangling symlink. */
export function entryAt(file: string): fs.Stats | undefined {
  try {
    return fs.lstatSync(file);
  } catch {
    return undefined;
  }
}

export function storeContent(
  project: Project,
  content: Content | undefined,
  { flush = true } = {},
): Version | undefined {
  if (!content) return undefined;
  const { bytes, ...rest } = content;
  return { ...rest, blob: storeBlob(project, bytes, { flush }) };
}

export function loadContent(project: Project, version: Version | undefined): Content | undefined {
  if (!version) return undefined;
  const { blob, ...rest } = version;
  return { ...rest, bytes: readBlob(project, blob) };
}

export function sameBytes(a: Content | undefined, b: Content | undefined): boolean {
  return a && b ? a.bytes.equals(b.bytes) : a === b;
}
