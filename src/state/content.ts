import fs from 'node:fs';
import path from 'node:path';
import { readBytes, readText, realTarget, stat } from '../base/files';
import { hasHiddenValues, isAgentSettings, withValuesFrom, withValuesHidden } from '../edits/settings-values';
import type { Project } from '../project/project';
import { readBlob, storeBlob } from './blobs';
import { localSettingsFile } from './hook-setup/settings';
import type { FileVersion } from './journal';

/** A version of a file, with its bytes at hand. */
export type Content = Omit<FileVersion, 'blob'> & { bytes: Buffer };

export function readContent(file: string): Content | undefined {
  const stats = stat(file);
  const bytes = readBytes(file);
  if (!stats || !bytes) return undefined;
  const link = isSymlink(file) ? fs.readlinkSync(file) : undefined;
  return { bytes, mode: stats.mode & 0o7777, modifiedMs: stats.mtimeMs, link };
}

/** Does not follow a symlink, so it also answers for a dead one. */
export function lstat(file: string): fs.Stats | undefined {
  try {
    return fs.lstatSync(file);
  } catch {
    return undefined;
  }
}

/** Dead symlinks can form a loop, as one to `gone/../itself` does. */
const MAX_HOPS = 40;

export const isSymlink = (file: string): boolean => lstat(file)?.isSymbolicLink() ?? false;

/** A note that is a symlink vanishes with its target, though its name stays in the folder. */
export function isDeadSymlink(file: string): boolean {
  try {
    return isSymlink(file) && !fs.statSync(file, { throwIfNoEntry: false });
  } catch {
    // A target that is closed to us is not gone, and a loop has none.
    return false;
  }
}

/** As `realTarget`, but it follows a symlink to where its target was. */
export function finalTarget(file: string, hops = MAX_HOPS): string {
  const real = realTarget(file);
  if (hops === 0 || !isDeadSymlink(real)) return real;
  return finalTarget(path.resolve(path.dirname(real), fs.readlinkSync(real)), hops - 1);
}

export function storeContent(
  project: Project,
  file: string,
  content: Content | undefined,
  { flush = true } = {},
): FileVersion | undefined {
  if (!content) return undefined;
  const { bytes, ...rest } = content;
  const stored = isAgentSettings(file) ? Buffer.from(withValuesHidden(file, bytes.toString())) : bytes;
  return { ...rest, blob: storeBlob(project, stored, { flush }) };
}

/** A version of the agent's settings gets back those of its values that the file still has. */
export function loadContent(project: Project, version: FileVersion | undefined): Content | undefined {
  if (!version) return undefined;
  const { blob, ...rest } = version;
  const bytes = readBlob(project, blob);
  if (!hasHiddenValues(bytes.toString())) return { ...rest, bytes };
  return { ...rest, bytes: Buffer.from(withValuesFrom(readText(localSettingsFile(project)) ?? '', bytes.toString())) };
}

export function sameBytes(a: Content | undefined, b: Content | undefined): boolean {
  return a && b ? a.bytes.equals(b.bytes) : a === b;
}
