/**
 * The commit that took a name out of the code. `git log -S` would diff all history for each name. This reads only the
 * versions of files that were current when the line was written, and then the later versions of those that had it.
 */
import { remembering, sum } from '../../base/collections';
import { noteGap } from '../../base/gaps';
import { blobSizes, MAX_SOURCE_BYTES } from '../../repo/blobs';
import { cachedAnswers } from '../../repo/cache';
import type { FileChange } from '../../repo/history';
import type { Repo } from '../../repo/repo';
import { Role } from '../source/declaration';
import type { Written } from '../written';
import { bestTrails, findTrails, followTrails, type Loss, type Losses, type Trail } from './trails';
import * as old from './versions';

/** The likeliest files are read first, and more if none of those declares the name. A large one is mostly generated. */
const ROUNDS = [
  { files: 8, maxBytes: MAX_SOURCE_BYTES },
  { files: 100, maxBytes: 64 * 1024 },
];

export interface LostName {
  name: string;
  written: Written;
  places: () => old.Leads['places'];
}

export async function findLosses<Item extends LostName>(repo: Repo, sought: readonly Item[]): Promise<Map<Item, Loss>> {
  if (sought.length === 0 || !repo.git) return new Map();
  const stretches = sought.map(({ written }) => old.daysAround(written));
  const versions = old.supersededSince(
    repo.history,
    repo.shallow,
    stretches.reduce((earliest, [first]) => Math.min(earliest, first), Infinity),
  );
  if (old.skipsTests(repo.history))
    noteGap('The history has so many files that tests are not searched for removed names.');
  if (old.isAffordable(versions, stretches)) return searchAll(repo, versions, sought, old.daysAround);

  noteGap(`Of over ${old.MAX_VERSIONS} old versions of files, only the likeliest are searched for removed names.`);
  const found = await searchLikeliest(repo, versions, sought);
  // A file that only used the name may have dropped it long before the declaration went.
  const rest = sought.filter(item => (found.get(item)?.role ?? Role.use) === Role.use);
  const dayOf = old.affordableDay(
    versions,
    rest.map(({ written }) => written),
  );
  return dayOf ? new Map([...found, ...(await searchAll(repo, versions, rest, dayOf))]) : found;
}

/** The same for names whose file is known: `then` made a version of it that declares the name. */
export function findLossesFrom<Item extends { name: string; then: FileChange }>(
  repo: Repo,
  sought: readonly Item[],
): Promise<Map<Item, Loss>> {
  const trailOf = (item: Item): Trail => ({ item, name: item.name, change: item.then, role: Role.definition });
  const questionOf = ({ name, then }: Item): string => [name, then.commit.id, then.path].join(' ');
  const follow = (open: Item[]): Promise<Losses> => followTrails(repo, open.map(trailOf));
  return cachedAnswers(repo.historyCache('losses-in-file'), sought, follow, questionOf);
}

function searchAll<Item extends LostName>(
  repo: Repo,
  versions: old.Version[],
  sought: readonly Item[],
  daysOf: (written: Written) => old.Days,
): Promise<Map<Item, Loss>> {
  const search = async (open: Item[]): Promise<Losses> => {
    const searches = open.map(item => {
      const days = daysOf(item.written);
      return { item, name: item.name, days, covers: (version: old.Version) => old.overlap(days, version) };
    });
    const stretches = searches.map(({ days }) => days);
    return followTrails(repo, await findTrails(repo, old.currentOn(versions, stretches), searches));
  };
  const questionOf = ({ name, written }: Item): string => JSON.stringify([name, daysOf(written)]);
  return cachedAnswers(repo.historyCache('losses'), sought, search, questionOf);
}

function searchLikeliest<Item extends LostName>(
  repo: Repo,
  versions: old.Version[],
  sought: readonly Item[],
): Promise<Map<Item, Loss>> {
  const leadsOf = remembering(({ name, written, places }: Item): old.Leads => {
    return { name, day: old.dayNumber(written.time), places: places() };
  });
  const search = async (items: Item[]): Promise<Losses> => {
    const likeliest = old.likeliestAmong(versions, sum(ROUNDS.map(({ files }) => files)));
    let open = items.map(item => ({ item, name: item.name, unread: likeliest(leadsOf(item)) }));
    const trails: Trail[] = [];
    for (const { files, maxBytes } of ROUNDS) {
      const searches = open.map(({ item, name, unread }) => {
        const due = new Set(unread.splice(0, files));
        return { item, name, due, covers: (version: old.Version) => due.has(version) };
      });
      const due = new Set(searches.flatMap(search => [...search.due]));
      const ids = [...due].flatMap(({ change }) => change.before ?? []);
      const sizes = await blobSizes(repo, ids);
      const toRead = versions.filter(each => due.has(each) && (sizes.get(each.change.before ?? '') ?? 0) <= maxBytes);
      trails.push(...(await findTrails(repo, toRead, searches)));
      open = open.filter(({ item }) => !trails.some(each => each.item === item && each.role > Role.use));
    }
    return followTrails(repo, bestTrails(trails));
  };
  return cachedAnswers(repo.historyCache('likely-losses'), sought, search, item => JSON.stringify(leadsOf(item)));
}
