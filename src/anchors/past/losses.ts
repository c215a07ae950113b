/**
 * The commit that took a name out of the code. `git log -S` would diff all history for each name. This reads only the
 * versions of files that were current when the line was written, and then the later versions of those that had it.
 */
import { groupBy } from '../../base/collections';
import { DAY_MS } from '../../base/dates';
import { readBlobs, streamBlobs } from '../../repo/blobs';
import { answersFor, cachedAnswers } from '../../repo/cache';
import type { FileChange, History } from '../../repo/history';
import { successorsOf } from '../../repo/renames';
import type { Repo } from '../../repo/repo';
import { holdsWord, wordFinder } from '../../repo/words';
import { withoutComments } from '../source/comments';
import { ANNOUNCERS, Role, sightNames } from '../source/declaration';
import { isProgram, isSource, isTest } from '../source/kinds';
import { renamedTo } from '../source/renaming';
import type { Written } from '../written';
import { endsOf, holds } from './ends';

/** Code is often committed a little before or after the note about it. */
const SLACK_DAYS = 2;
/** How much older than its date a line is taken to be, at most, where the date is only an upper bound. */
const UNDATED_DAYS = 60;
/** Past this many old files, the history is read at ever fewer points. */
const MAX_VERSIONS = 8000;
/** In a project that has had more files than this, most are fixtures, and tests are not searched. */
const MAX_PATHS_WITH_TESTS = 20_000;
const MAX_GRAIN_DAYS = 27;
const MAX_FILES_PER_NAME = 4;
const MAX_HOPS = 4;
/** Up to so many names are found faster one by one than in a pass over all words. */
const FEW_NAMES = 6;

export interface Loss {
  commit: string;
  /** The file that had the name last. */
  path: string;
  /** The most that the code made of it. */
  role: Role;
  /** The code only ever reached it through something else, as in `engine.create()`. */
  isBorrowed?: boolean;
  /** The name that the commit put in its place. */
  successor?: string;
}

export interface Sought {
  name: string;
  written: Written;
}

/** A stretch of time, in days since 1970, both ends included. */
type Days = readonly [first: number, last: number];

/** A version of a file that `change` replaced, and the days on which it was current. */
interface Superseded {
  change: FileChange;
  days: Days;
}

/** A name, and a change to a file that has it in code, from which to follow that file. */
interface Trail {
  question: string;
  name: string;
  change: FileChange;
  role: Role;
  isBorrowed?: boolean;
}

const dayNumber = (time: number): number => Math.floor(time / DAY_MS);
const overlap = (a: Days, b: Days): boolean => a[0] <= b[1] && b[0] <= a[1];

export async function findLosses<Item extends Sought>(repo: Repo, sought: readonly Item[]): Promise<Map<Item, Loss>> {
  if (sought.length === 0 || !repo.git) return new Map();
  const versions = supersededSince(
    repo.history,
    sought.reduce((first, item) => Math.min(first, daysAround(item)[0]), Infinity),
  );
  const daysOf = affordableDays(versions, sought);
  const questionOf = (item: Sought): string => [item.name, ...daysOf(item)].join(' ');
  const answers = await cachedAnswers(repo.historyCache('losses'), sought.map(questionOf), async open =>
    followTrails(repo, await findTrails(repo, versions, open)),
  );
  return answersFor(sought, questionOf, answers);
}

/** The same for names whose file is known: `then` made a version of it that declares the name. */
export async function findLossesFrom<Item extends { name: string; then: FileChange }>(
  repo: Repo,
  sought: readonly Item[],
): Promise<Map<Item, Loss>> {
  const questionOf = ({ name, then }: Item): string => [name, then.commit.id, then.path].join(' ');
  const trails = sought.map(item => ({
    question: questionOf(item),
    name: item.name,
    change: item.then,
    role: Role.definition,
  }));
  const answers = await cachedAnswers(repo.historyCache('losses-in-file'), sought.map(questionOf), open =>
    followTrails(
      repo,
      trails.filter(({ question }) => open.includes(question)),
    ),
  );
  return answersFor(sought, questionOf, answers);
}

/** Those that were replaced on or after a day, newest first. */
function supersededSince(history: History, firstDay: number): Superseded[] {
  const { paths } = history.paths;
  const versions: Superseded[] = [];
  for (const path of paths) {
    if (!history.wasChangedSince(path, firstDay * DAY_MS)) continue;
    if ((paths.length > MAX_PATHS_WITH_TESTS && isTest(path)) || !isSource(path)) continue;
    const changes = history.changesOf(path);
    changes.forEach((change, at) => {
      const days: Days = [dayNumber(changes[at + 1]?.commit.time ?? 0), dayNumber(change.commit.time)];
      if (days[1] >= firstDay && change.kind !== 'added') versions.push({ change, days });
    });
  }
  return versions.sort((a, b) => b.change.commit.time - a.change.commit.time);
}

function daysAround({ written: { time, exact } }: Sought): Days {
  return [dayNumber(time) - (exact ? SLACK_DAYS : UNDATED_DAYS), dayNumber(time) + SLACK_DAYS];
}

/** The days to search for each name: those around its line, or in a large history one day soon after it. */
function affordableDays(versions: Superseded[], sought: readonly Sought[]): (item: Sought) => Days {
  let daysOf = daysAround;
  const cost = (): number => currentOn(versions, sought.map(daysOf)).length;
  for (let grain = 1; versions.length > MAX_VERSIONS && grain <= MAX_GRAIN_DAYS && cost() > MAX_VERSIONS; grain *= 3) {
    daysOf = ({ written }) => {
      const day = Math.ceil(dayNumber(written.time) / grain) * grain;
      return [day, day];
    };
  }
  return daysOf;
}

function currentOn(versions: Superseded[], stretches: Days[]): Superseded[] {
  const merged: [number, number][] = [];
  for (const [first, last] of stretches.toSorted((a, b) => a[0] - b[0])) {
    const open = merged.at(-1);
    if (open && first <= open[1]) open[1] = Math.max(open[1], last);
    else merged.push([first, last]);
  }
  return versions.filter(({ days }) => merged.some(stretch => overlap(stretch, days)));
}

/** For each question, the last few files that had the name in code on its days. */
async function findTrails(repo: Repo, versions: Superseded[], questions: string[]): Promise<Trail[]> {
  const asked = questions.map(question => {
    const [name = '', first, last] = question.split(' ');
    return { question, name, days: [Number(first), Number(last)] as Days, trails: [] as Trail[] };
  });
  const byName = groupBy(asked, ({ name }) => name);
  const toRead = currentOn(
    versions,
    asked.map(({ days }) => days),
  );
  const findWords = wordFinder(byName.keys(), ANNOUNCERS);
  const ids = toRead.map(({ change }) => change.before ?? '');
  const unread = toRead.values();

  await streamBlobs(repo, ids, (id, content) => {
    let version = unread.next().value;
    while (version && version.change.before !== id) version = unread.next().value;
    if (!version) return false;
    const { change, days } = version;
    const due = asked.filter(each => overlap(each.days, days));
    if (due.length <= FEW_NAMES && !due.some(({ name }) => holdsWord(content, name))) return true;
    const open = [...findWords(content)].flatMap(([name, announced]) =>
      (byName.get(name) ?? []).filter(each => overlap(each.days, days) && mayImprove(each.trails, change, announced)),
    );
    if (open.length === 0) return true;
    const text = content.toString();
    const seen = sightNames(text, change.path, new Set(open.map(({ name }) => name)));
    for (const { question, name, trails } of open) {
      const role = seen.get(name)?.role;
      if (role === undefined) continue;
      const isBorrowed =
        role === Role.use && !new RegExp(`(?<![\\w.>]|::)${name}\\b`).test(withoutComments(text, change.path));
      trails.push({ question, name, change, role, isBorrowed });
    }
    return true;
  });
  const rank = ({ role, change, isBorrowed }: Trail): number =>
    Number(role > Role.use) * 16 + Number(isProgram(change.path)) * 8 + Number(!isBorrowed) * 4 + role;
  return asked.flatMap(({ trails }) => trails.toSorted((a, b) => rank(b) - rank(a)).slice(0, 1));
}

/** After a few files that use a name, only one that may declare it is worth reading. */
function mayImprove(trails: Trail[], { path }: FileChange, announced: boolean): boolean {
  if (trails.some(({ change, role }) => change.path === path && (role > Role.use || !announced))) return false;
  return trails.length < MAX_FILES_PER_NAME * (announced ? 3 : 1);
}

/** Follows each file, through renames, to the last change that found the name in it. */
async function followTrails(repo: Repo, start: Trail[]): Promise<Map<string, Loss>> {
  const losses = new Map<string, Loss>();
  let trails = start;
  for (let hop = 0; hop < MAX_HOPS && trails.length > 0; hop++) {
    const ends = await endsOf(repo, trails);
    const deleted = ends.filter(({ change }) => change.kind === 'deleted');
    const successors = await successorsOf(
      repo,
      deleted.map(({ change }) => change.path),
    );
    const heirOf = ({ commit, path }: FileChange): FileChange | undefined =>
      commit.changes.find(other => other.path === successors.get(path));
    const texts = await readBlobs(
      repo,
      ends.flatMap(({ change }) => [change.before, change.after ?? heirOf(change)?.after]),
    );

    trails = ends.flatMap(trail => {
      const { question, name, role, isBorrowed, change } = trail;
      const heir = change.kind === 'deleted' ? heirOf(change) : undefined;
      const after = texts.get((heir ?? change).after ?? '');
      if (heir && holds(after, trail)) return [{ ...trail, change: heir }];
      const successor = after && renamedTo(name, texts.get(change.before ?? '') ?? '', after, change.path);
      losses.set(question, {
        commit: change.commit.id,
        path: change.path,
        role,
        isBorrowed,
        successor: successor || undefined,
      });
      return [];
    });
  }
  return losses;
}
