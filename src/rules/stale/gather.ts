import { startsWithin } from '../../memory/places';
import { WorkingTree } from '../../repo/working-tree';
import type { Sources } from '../../snapshot/snapshot';
import { findOldLengths } from './lengths';
import { manifestConflicts } from './manifests';
import { outdatedNames } from './names';
import { findNowExisting } from './now-exists';
import type { Outdated } from './outdated';
import { findOldQuotes } from './quotes';
import { findOldValues } from './values';
import { weigh } from './weigh';

export async function gatherOutdated(sources: Sources): Promise<Outdated[]> {
  const base = { ...sources, entries: sources.aboutProject.flatMap(({ entries }) => entries) };
  const [found, conflicts] = await Promise.all([sources.code.found, manifestConflicts(base)]);
  const search = { ...base, ...found, tree: new WorkingTree(sources.repo) };
  const [{ anchors }, branch, values, quotes, lengths, nowExisting] = await Promise.all([
    sources.code.all,
    sources.code.branch,
    findOldValues(search),
    findOldQuotes(search),
    findOldLengths(search),
    findNowExisting(search),
  ]);
  const named = [...outdatedNames(anchors, sources), ...conflicts, ...values, ...lengths];
  // One finding for the same words is enough, and these two kinds say least.
  const isExplained = (found: Outdated): boolean =>
    named.some(each => each.file === found.file && (startsWithin(each, found) || startsWithin(found, each)));
  return weigh([...named, ...[...quotes, ...nowExisting].filter(each => !isExplained(each))], search, branch);
}
