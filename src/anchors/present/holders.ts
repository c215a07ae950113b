/** Which source files hold a name, comments included. Only files and names that are new since the last check are read. */
import { rememberingLast } from '../../base/collections';
import { cacheFile } from '../../repo/cache';
import { wordFinder } from '../../repo/words';
import type { WorkingTree } from '../../repo/working-tree';
import { ANNOUNCERS } from '../source/declaration';
import { isSource } from '../source/kinds';

export interface Holder {
  path: string;
  /** The name stands after a word such as `class`, so this file is the first to ask for its declaration. */
  announced: boolean;
}

/** For each version of a file, twice the position of each name that it holds, plus one if it is announced. */
type Stored = [names: string[], files: [version: string, codes: number[]][]];

/** Names that are not asked for are kept up to this many, since a trial of a few notes must not empty the cache. */
const MAX_SPARE_NAMES = 20_000;
const VERSION_LENGTH = 16;

const sourcesAmong = rememberingLast((paths: readonly string[]) => paths.filter(isSource));

export function findHolders(tree: WorkingTree, wanted: ReadonlySet<string>): Map<string, Holder[]> {
  const holders = new Map([...wanted].map((name): [string, Holder[]] => [name, []]));
  if (wanted.size === 0) return holders;
  const cache = cacheFile(tree.repo.project, 'holders', '');
  const stored = JSON.parse(cache.read() ?? '[[],[]]') as Stored;
  const isBloated = stored[0].length > wanted.size + MAX_SPARE_NAMES;
  const [oldNames, oldFiles] = isBloated ? [[], []] : stored;

  const names = [...new Set([...oldNames, ...wanted])];
  const newNames = names.slice(oldNames.length);
  const positions = new Map(names.map((name, position) => [name, position]));
  const [findAll, findNew] = [wordFinder(names, ANNOUNCERS), wordFinder(newNames, ANNOUNCERS)];
  const known = new Map(oldFiles);
  const current = new Map<string, number[]>();
  let isChanged = false;

  for (const path of sourcesAmong(tree.repo.files.paths)) {
    const version = tree.version(path).slice(0, VERSION_LENGTH);
    let codes = current.get(version) ?? known.get(version);
    if (!current.has(version) && (!codes || newNames.length > 0)) {
      const found = [...(codes ? findNew : findAll)(tree.bytes(path))];
      codes = [
        ...(codes ?? []),
        ...found.map(([name, announced]) => (positions.get(name) ?? 0) * 2 + Number(announced)),
      ];
      isChanged = true;
    }
    current.set(version, codes ?? []);
    for (const code of codes ?? []) holders.get(names[code >> 1] ?? '')?.push({ path, announced: code % 2 === 1 });
  }
  if (isChanged) cache.write(JSON.stringify([names, [...current]] satisfies Stored));
  return holders;
}
