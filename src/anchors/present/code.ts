/** What today's code says of each name: whether it is in use, and where it is declared. */
import { groupBy, mapOf, remembering, rememberingLast } from '../../base/collections';
import { cachedAnswers } from '../../repo/cache';
import { baseName, extensionOf } from '../../repo/path-set';
import type { WorkingTree } from '../../repo/working-tree';
import { isDistinctive, lettersOf } from '../find/symbols';
import { Role, sightNames, type NameInFile } from '../source/declaration';
import { isTest } from '../source/kinds';
import { findHolders, type Holder } from './files-with-name';

/** No more files than this are read for one name. A name that more files hold is in use. */
const MAX_READ = 8;

export interface Site extends NameInFile {
  path: string;
}

interface Presence {
  /** Somewhere outside comments, or as the name of a source file. */
  inUse: boolean;
  /** How the name is used or declared in each of the files that were read for it. */
  sites: Site[];
}

type Code = ReadonlyMap<string, Presence>;

/** For each name, the files that are to be read in any case. */
type Wanted = ReadonlyMap<string, ReadonlySet<string>>;

export async function readCode(tree: WorkingTree, wanted: Wanted): Promise<Code> {
  const holders = await findHolders(tree, new Set(wanted.keys()));
  const asked = [...holders].flatMap(([name, all]) =>
    worthReading(name, all, wanted.get(name)).map(path => ({ name, path })),
  );
  const sight = (open: typeof asked): Map<unknown, NameInFile> => {
    const byPath = groupBy(open, ({ path }) => path);
    const seenIn = remembering((path: string) =>
      sightNames(tree.text(path), path, new Set(byPath.get(path)?.map(({ name }) => name))),
    );
    return mapOf(open, ({ name, path }) => seenIn(path).get(name));
  };
  const questionOf = ({ name, path }: (typeof asked)[number]): string =>
    `${name} ${extensionOf(path)} ${tree.version(path)}`;
  const sightings = await cachedAnswers(tree.repo.treeCache('sightings', ''), asked, sight, questionOf);

  const stems = stemsOf(tree.repo.files.paths);
  const byName = groupBy(asked, ({ name }) => name);
  return mapOf(holders.keys(), name => {
    const read = byName.get(name) ?? [];
    const sites = [...mapOf(read, each => sightings.get(each))].map(([{ path }, sighting]) => ({ path, ...sighting }));
    return { inUse: sites.length > 0 || holders.get(name)?.length !== read.length || stems.has(name), sites };
  });
}

const stemOf = (path: string): string => baseName(path).replace(/\..*/, '');
const stemsOf = rememberingLast((paths: readonly string[]) => new Set(paths.map(stemOf)));
const lettersOfFile = remembering((path: string) => lettersOf(baseName(path)));

function worthReading(name: string, holders: Holder[], named?: ReadonlySet<string>): string[] {
  const paths = holders.map(({ path }) => path);
  if (holders.length <= MAX_READ) return paths;
  const letters = lettersOf(name);
  const likely = holders.filter(({ path, announced }) => announced || lettersOfFile(path) === letters);
  const ranked = (likely.length > 0 ? likely : holders).map(({ path }) => path);
  const first = [...ranked.filter(path => !isTest(path)), ...ranked.filter(isTest)].slice(0, MAX_READ);
  return [...new Set([...paths.filter(path => named?.has(path)), ...first])];
}

/** The one declaration that a chain of names means. `nearby` are the files that its entry names. */
export function declarationOf(code: Code, names: readonly string[], nearby: ReadonlySet<string>): Site | undefined {
  const name = names.at(-1) ?? '';
  const owner = names.length > 1 ? code.get(names.at(-2) ?? '') : undefined;
  const isOwned = ({ path }: Site): boolean =>
    owner !== undefined &&
    (owner.sites.some(site => site.path === path && site.role === Role.definition) ||
      path
        .toLowerCase()
        .split(/[/.]/)
        .includes(names.at(-2)?.toLowerCase() ?? '/'));
  const isVouchedFor = (site: Site): boolean => nearby.has(site.path) || isOwned(site);
  // `res.json()` is not this project's `json`, and a local variable is meant only where the entry names its file.
  const standsAlone = ({ role }: Site): boolean => role > Role.local && (!owner || isDistinctive(name));
  const rank = (site: Site): number =>
    Number(isOwned(site)) * 16 + Number(nearby.has(site.path)) * 8 + Number(!isTest(site.path)) * 4 + site.role;

  const [best, second] = (code.get(name)?.sites ?? [])
    .filter(site => site.role > Role.use && (isVouchedFor(site) || standsAlone(site)))
    .sort((a, b) => rank(b) - rank(a));
  return best && second && rank(best) === rank(second) ? undefined : best;
}
