/** Takes a leaked secret out of everything that Nightjar has stored. It cannot be undone, and leaves memory alone. */
import fs from 'node:fs';
import path from 'node:path';
import { NightjarError } from '../base/errors';
import { listFolder, readBytes } from '../base/files';
import { findSecrets, MASK } from '../base/secrets';
import { plural, splitLines } from '../base/text';
import type { Memory } from '../memory/types';
import type { Project } from '../project/project';
import { writeStateFile } from '../project/stored';
import { BLOB_FOLDER, storeBlob } from '../state/blobs';
import { withLock } from '../state/lock';
import { recover } from './writer/recover';

export interface Purged {
  secrets: number;
  /** How many stored files held one. */
  files: number;
  /** Notes that still hold one. Until they are mended, history will record it again. */
  stillIn: string[];
}

/** Anything shorter would also hit ordinary words. */
const SHORTEST_SECRET = 6;
const SHORTEST_EXCERPT = 8;
/** These fields hold Nightjar's own words and ids, never a note's. */
const STRUCTURE = new Set(['action', 'at', 'harm', 'id', 'kind', 'op', 'phase', 'since', 'state', 'verdict']);

/** Without `text`, it takes every credential that the `secret` rule would know. */
export async function purge(project: Project, memory: Memory, text?: string): Promise<Purged> {
  if (text !== undefined && pieces([text]).length === 0) {
    throw new NightjarError(`The text to purge must have at least ${SHORTEST_SECRET} characters.`);
  }
  recover(project);
  const secrets = text === undefined ? await storedSecrets(project) : [text];
  const needles = pieces(secrets);

  // A note of the user's own, such as their CLAUDE.md, is in the history of every project.
  const projects = path.dirname(project.stateDir);
  let files = 0;
  for (const { name } of listFolder(projects).filter(child => child.isDirectory())) {
    const owner = { ...project, stateDir: path.join(projects, name) };
    files += withLock(owner, () => purgeState(owner, needles));
  }
  const notes = memory.stores.flatMap(store => store.notes);
  const stillIn = notes.filter(note => needles.some(needle => note.text.includes(needle))).map(({ file }) => file);
  return { secrets: secrets.length, files, stillIn };
}

export function describePurge({ secrets, files }: Purged): string {
  return files === 0
    ? 'Nothing that Nightjar has stored holds such a secret.'
    : `Removed ${plural(secrets, 'secret')} from ${plural(files, 'stored file')}. Revoke what has leaked.`;
}

async function storedSecrets({ stateDir }: Project): Promise<string[]> {
  const secrets = new Set<string>();
  for (const name of filesBelow(stateDir)) {
    const text = readBytes(path.join(stateDir, name), Infinity)?.toString() ?? '';
    for (const part of stringsIn(name, text)) {
      for (const { start, end } of await findSecrets(part)) secrets.add(part.slice(start, end));
    }
  }
  return [...secrets];
}

function stringsIn(name: string, text: string): string[] {
  const strings: string[] = [];
  rewrite(name, text, part => {
    strings.push(part);
    return part;
  });
  return strings;
}

/** The queue stores lines one by one, so a secret of several lines is sought line by line. Longest first. */
function pieces(secrets: readonly string[]): string[] {
  const lines = secrets.flatMap(splitLines).map(line => line.trim());
  return [...new Set(lines)].filter(line => line.length >= SHORTEST_SECRET).sort((a, b) => b.length - a.length);
}

/** Old blobs go last, so an interrupted purge leaves a whole journal and can be run again. */
function purgeState(project: Project, needles: readonly string[]): number {
  const read = (name: string): Buffer => readBytes(path.join(project.stateDir, name), Infinity) ?? Buffer.of();
  const names = filesBelow(project.stateDir);
  const isBlob = (name: string): boolean => path.dirname(name) === BLOB_FOLDER;

  // A version of a note need not be UTF-8, and Latin-1 keeps any byte.
  const asBytes = needles.map(needle => Buffer.from(needle).toString('latin1'));
  const renamed = new Map<string, string>();
  for (const name of names.filter(isBlob)) {
    const bytes = read(name).toString('latin1');
    const clean = mask(bytes, asBytes);
    if (clean !== bytes) renamed.set(path.basename(name), storeBlob(project, Buffer.from(clean, 'latin1')));
  }

  let count = renamed.size;
  for (const name of names.filter(name => !isBlob(name))) {
    const text = read(name).toString();
    const clean = rewrite(name, text, part => renamed.get(part) ?? mask(part, needles));
    if (clean === text) continue;
    writeStateFile(project, name, clean);
    count++;
  }
  for (const blob of renamed.keys()) fs.rmSync(path.join(project.stateDir, BLOB_FOLDER, blob));
  return count;
}

/** Changes each string of a JSON file, or any other file as one string. */
function rewrite(name: string, text: string, change: (part: string) => string): string {
  if (!name.endsWith('.json')) return change(text);
  try {
    const data: unknown = JSON.parse(text);
    const changed = JSON.stringify(data, (key, value: unknown) =>
      typeof value === 'string' && !STRUCTURE.has(key) ? change(value) : value,
    );
    return changed === JSON.stringify(data) ? text : changed;
  } catch {
    return change(text);
  }
}

/** Also takes the start of a secret where a title was cut short in the middle of it. */
function mask(text: string, needles: readonly string[]): string {
  let clean = text;
  for (const needle of needles.filter(each => text.includes(each.slice(0, SHORTEST_EXCERPT)))) {
    clean = clean.replaceAll(needle, MASK);
    for (let length = needle.length - 1; length >= SHORTEST_EXCERPT; length--) {
      clean = clean.replaceAll(`${needle.slice(0, length)}…`, MASK);
    }
  }
  return clean;
}

function filesBelow(top: string, folder = ''): string[] {
  return listFolder(path.join(top, folder)).flatMap(child => {
    const name = path.join(folder, child.name);
    return child.isDirectory() ? filesBelow(top, name) : name;
  });
}
