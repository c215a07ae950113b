/** Searches files for names. Many files are searched in a thread of their own, while the check goes on. */
import { once } from 'node:events';
import path from 'node:path';
import { Worker } from 'node:worker_threads';
import { bulkReader } from '../../base/files';
import { MAX_SOURCE_BYTES } from '../../repo/blobs';
import { wordFinder } from '../../repo/words';
import { ANNOUNCERS } from '../source/declaration';

/** Below this many files, starting a thread costs more than it saves. */
export const MANY_FILES = 3000;

export interface Scan {
  checkout: string;
  names: string[];
  /** Regular files, each searched for the names from a position on. */
  files: [file: string, from: number][];
  /** The content of those that are not on disk. */
  contents?: ReadonlyMap<string, Uint8Array>;
}

/** For each file, twice the position of each name that it holds, plus one if it is announced. */
type Codes = number[][];

export async function scanFiles(scan: Scan): Promise<Codes> {
  if (scan.files.length < MANY_FILES) return scanHere(scan);
  const thread = new Worker(path.join(__dirname, `scan-thread${path.extname(__filename)}`), { workerData: scan });
  const [codes] = (await once(thread, 'message')) as [Codes];
  return codes;
}

export function scanHere({ checkout, names, files, contents }: Scan): Codes {
  const positions = new Map(names.map((name, position) => [name, position]));
  const starts = new Set(files.map(([, from]) => from));
  const finders = new Map([...starts].map(from => [from, wordFinder(names.slice(from), ANNOUNCERS)]));
  const read = bulkReader(MAX_SOURCE_BYTES);
  return files.map(([file, from]) => {
    // A buffer reaches a thread as plain bytes.
    const given = contents?.get(file);
    const content = given ? Buffer.from(given) : read(checkout + path.sep + file);
    const found = (content && finders.get(from)?.(content)) ?? [];
    return [...found].map(([name, announced]) => (positions.get(name) ?? 0) * 2 + Number(announced));
  });
}
