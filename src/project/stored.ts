/** Nightjar's own files: JSON with a format version, readable by their owner only. */
import fs from 'node:fs';
import path from 'node:path';
import * as v from 'valibot';
import writeFileAtomic from 'write-file-atomic';
import { NightjarError, messageOf } from '../base/errors';
import { readText } from '../base/files';
import type { Site } from './project';

export interface StoredFile<T> {
  /** The path below the project's state folder. */
  name: string;
  version: number;
  schema: v.GenericSchema<unknown, T>;
  /** What holds before the first write. */
  empty: () => T;
}

const Envelope = v.object({ version: v.number(), data: v.unknown() });

export function readStored<T>(project: Site, stored: StoredFile<T>): T {
  const file = path.join(project.stateDir, stored.name);
  const text = readText(file, Infinity);
  if (text === undefined) return stored.empty();
  try {
    const { version, data } = v.parse(Envelope, JSON.parse(text));
    if (version > stored.version) throw new NightjarError(`${file} was written by a newer Nightjar. Update this one.`);
    return v.parse(stored.schema, data);
  } catch (error) {
    if (error instanceof NightjarError) throw error;
    throw new NightjarError(`${file} is damaged (${messageOf(error)}). Move it aside to go on without it.`);
  }
}

export function writeStored<T>(project: Site, stored: StoredFile<T>, data: T): void {
  writeStateFile(project, stored.name, JSON.stringify({ version: stored.version, data }));
}

/** Replaces a file below the project's state folder in one step, and returns its path. */
export function writeStateFile(project: Site, name: string, content: string | Buffer): string {
  const file = path.join(project.stateDir, name);
  fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  writeFileAtomic.sync(file, content, { mode: 0o600 });
  return file;
}
