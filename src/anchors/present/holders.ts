/** Which source files hold a name, comments included. Only files and names that are new since the last check are read. */
import { rememberingLast, uniqueBy } from '../../base/collections';
import type { WorkingTree } from '../../repo/working-tree';
import { isSource } from '../source/kinds';
import { scanFiles } from './scan';

export interface Holder {
  path: string;
  /** The name stands after a word such as `class`, so this file is the first to ask for its declaration. */
  announced: boolean;
}

/** The codes are those of `scanFiles`. */
type Stored = [names: string[], files: [version: string, codes: number[]][]];

/** Names that are not asked for are kept up to this many, since a trial of a few notes must not empty the cache. */
const MAX_SPARE_NAMES = 20_000;
const VERSION_LENGTH = 16;

const sourcesAmong = rememberingLast((paths: readonly string[]) => paths.filter(isSource));

export async function findHolders(tree: WorkingTree, wanted: ReadonlySet<string>): Promise<Map<string, Holder[]>> {
  const holders = new Map([...wanted].map((name): [string, Holder[]] => [name, []]));
  if (wanted.size === 0) return holders;
  const cache = tree.repo.treeCache('holders', '');
  const stored = JSON.parse(cache.read() ?? '[[],[]]') as Stored;
  const isBloated = stored[0].length > wanted.size + MAX_SPARE_NAMES;
  const [oldNames, oldFiles] = isBloated ? [[], []] : stored;
  const names = [...new Set([...oldNames, ...wanted])];
  const known = new Map(oldFiles);

  const sources = sourcesAmong(tree.repo.files.paths)
    .filter(path => tree.isRegular(path))
    .map(path => ({
      path,
      version: tree.version(path).slice(0, VERSION_LENGTH),
    }));
  const current = new Map(sources.map(({ version }) => [version, known.get(version) ?? []]));
  const due = uniqueBy(
    names.length > oldNames.length ? sources : sources.filter(({ version }) => !known.has(version)),
    ({ version }) => version,
  );
  if (due.length > 0) {
    const found = await scanFiles({
      checkout: tree.repo.project.checkout,
      names,
      files: due.map(({ path, version }) => [path, known.has(version) ? oldNames.length : 0]),
    });
    due.forEach(({ version }, at) => current.get(version)?.push(...(found[at] ?? [])));
    cache.write(JSON.stringify([names, [...current]] satisfies Stored));
  }

  for (const { path, version } of sources) {
    for (const code of current.get(version) ?? []) {
      holders.get(names[code >> 1] ?? '')?.push({ path, announced: code % 2 === 1 });
    }
  }
  return holders;
}
