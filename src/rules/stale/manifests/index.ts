/** Holds notes against the manifests, and doubts what a manifest outside the search could answer. */
import { someOf } from '../../../base/text';
import { placeKey } from '../../../memory/places';
import { formatOf } from '../../../repo/manifests/formats';
import { Manifests } from '../../../repo/manifests/present';
import { unreadFiles } from '../../../repo/sparse';
import { filesInSubmodules, isCheckedOut, submodulesUpdatedSince } from '../../../repo/submodules';
import type { Outdated } from '../outdated';
import type { ManifestSearch, Search } from '../search';
import { findFilledGaps } from './filled-gaps';
import { findMissingTasks } from './missing-tasks';
import { findOutdatedVersions } from './outdated-versions';
import { findReplacedTools } from './replaced-tools';

export async function manifestConflicts(base: Search): Promise<Outdated[]> {
  if (base.entries.length === 0) return [];
  const search = { ...base, manifests: new Manifests(base.repo) };
  const found = await findUndeclared(search);
  return [...(found.length > 0 ? await withDoubts(found, search) : []), ...findFilledGaps(search)];
}

/** What is ruled out only by all the manifests together. */
async function findUndeclared(search: ManifestSearch): Promise<Outdated[]> {
  return [
    ...(await findMissingTasks(search)),
    ...(await findReplacedTools(search)),
    ...(await findOutdatedVersions(search)),
  ];
}

/** A submodule is often another's code, so its manifests can speak for an entry and never against it. */
async function withDoubts(found: Outdated[], search: ManifestSearch): Promise<Outdated[]> {
  const { repo } = search;
  const more = filesInSubmodules(repo);
  const again = more.length > 0 ? await findUndeclared({ ...search, manifests: new Manifests(repo, more) }) : found;
  const standing = new Set(again.map(placeKey));
  const updatedSince = await submodulesUpdatedSince(repo);
  const unread = unreadFiles(repo).find(formatOf);
  return found.map(each => {
    const updated = updatedSince([search.writtenAt(each), each.change]);
    const unseen = updated.find(top => !isCheckedOut(repo, top)) ?? (each.rule === 'contradiction' && unread);
    const doubts = [
      each.doubt,
      updated.length > 0 && !standing.has(placeKey(each)) && `It may hold in ${someOf(updated)} now.`,
      unseen && `${unseen} is not checked out, and may say otherwise.`,
    ];
    return { ...each, doubt: doubts.find(doubt => typeof doubt === 'string') };
  });
}
