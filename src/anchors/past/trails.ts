/** From the old file that had a name, through its renames, to the commit that took the name out. */
import { groupBy } from '../../base/collections';
import { noteGap } from '../../base/gaps';
import { readBlobs, streamBlobs } from '../../repo/blobs';
import type { FileChange } from '../../repo/history';
import { successorsOf } from '../../repo/renames';
import type { Repo } from '../../repo/repo';
import { FEW_WORDS, holdsWord, wordFinder } from '../../repo/words';
import { ANNOUNCERS, Role, sightNames } from '../source/declaration';
import { isProgram } from '../source/kinds';
import { isReadAsVariable, renamedTo, type NewName } from '../source/renaming';
import { endsOf, holds } from './removal-search';
import type { Version } from './versions';

const MAX_FILES_PER_NAME = 4;
const MAX_HOPS = 4;

export interface Loss {
  commit: string;
  /** The file that had the name last. */
  path: string;
  /** The strongest role that the name had there: a use, a local or a declaration. */
  role: Role;
  /** It was an environment variable or a placeholder, which is a project's own without being declared. */
  isVariable?: boolean;
  /** The name that the commit put in its place. */
  successor?: NewName;
}

export type Losses = Map<Trail['item'], Loss>;

/** A name, and a change to a file that has it in code, from which to follow that file. */
export interface Trail {
  /** What the caller asked about. */
  item: object;
  name: string;
  change: FileChange;
  role: Role;
  isVariable?: boolean;
}

export interface Search extends Pick<Trail, 'item' | 'name'> {
  covers: (version: Version) => boolean;
}

/** For each search, the best of the first few versions that have its name in code. */
export async function findTrails(repo: Repo, toRead: Version[], searches: Search[]): Promise<Trail[]> {
  const asked = searches.map(search => ({ ...search, trails: [] as Trail[] }));
  const byName = groupBy(asked, ({ name }) => name);
  const findWords = wordFinder([...byName.keys()], ANNOUNCERS);
  const ids = toRead.map(({ change }) => change.before ?? '');
  let next = 0;

  await streamBlobs(repo, ids, (id, content) => {
    next = ids.indexOf(id, next) + 1;
    const version = toRead[next - 1];
    if (!version) return;
    const { change } = version;
    const due = asked.filter(({ covers }) => covers(version));
    if (due.length <= FEW_WORDS && !due.some(({ name }) => holdsWord(content, name))) return;
    const open = [...findWords(content)].flatMap(([name, announced]) =>
      (byName.get(name) ?? []).filter(({ covers, trails }) => covers(version) && mayImprove(trails, change, announced)),
    );
    if (open.length === 0) return;
    const text = content.toString();
    const seen = sightNames(text, change.path, new Set(open.map(({ name }) => name)));
    for (const { item, name, trails } of open) {
      const role = seen.get(name)?.role;
      if (role === undefined) continue;
      trails.push({ item, name, change, role, isVariable: isReadAsVariable(name, text, change.path) });
    }
  });
  return bestTrails(asked.flatMap(({ trails }) => trails));
}

/** One for each item. */
export function bestTrails(trails: Trail[]): Trail[] {
  const rank = ({ role, change, isVariable }: Trail): number =>
    Number(role > Role.use) * 16 + Number(isVariable) * 8 + Number(isProgram(change.path)) * 4 + role;
  return [...groupBy(trails, ({ item }) => item).values()].map(all => all.sort((a, b) => rank(b) - rank(a))[0]);
}

/** After a few files that use a name, only one that may declare it is worth reading. */
function mayImprove(trails: Trail[], { path }: FileChange, announced: boolean): boolean {
  if (trails.some(({ change, role }) => change.path === path && (role > Role.use || !announced))) return false;
  return trails.length < MAX_FILES_PER_NAME * (announced ? 3 : 1);
}

/** Follows each file, through renames, to the last change that found the name in it. */
export async function followTrails(repo: Repo, start: Trail[]): Promise<Losses> {
  const losses: Losses = new Map();
  let trails = start;
  for (let hop = 0; hop < MAX_HOPS && trails.length > 0; hop++) {
    const ends = await endsOf(repo, trails);
    const deleted = ends.flatMap(({ change }) => (change.kind === 'deleted' ? change.path : []));
    const successors = await successorsOf(repo, deleted);
    const heirOf = ({ commit, path }: FileChange): FileChange | undefined =>
      commit.changes.find(other => other.path === successors.get(path)?.path);
    const texts = await readBlobs(
      repo,
      ends.flatMap(({ change }) => [change.before, change.after ?? heirOf(change)?.after]),
    );

    trails = ends.flatMap(trail => {
      const { item, name, role, isVariable, change } = trail;
      const heir = change.kind === 'deleted' ? heirOf(change) : undefined;
      const after = texts.get((heir ?? change).after ?? '');
      if (heir && holds(after, trail)) return [{ ...trail, change: heir }];
      const successor = after ? renamedTo(name, texts.get(change.before ?? '') ?? '', after, change.path) : undefined;
      losses.set(item, { commit: change.commit.id, path: change.path, role, isVariable, successor });
      return [];
    });
  }
  for (const { name } of trails) noteGap(`${name} is not followed through more than ${MAX_HOPS} renames of its file.`);
  return losses;
}
