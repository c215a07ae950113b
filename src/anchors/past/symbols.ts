/** What became of names that today's code does not have. */
import { citeCommit, momentOf, type Commit } from '../../repo/history';
import { followRenames } from '../../repo/renames';
import { absolutePath } from '../../repo/repo';
import type { WorkingTree } from '../../repo/working-tree';
import { isDistinctive } from '../find/symbols';
import { Role, sightNames } from '../source/declaration';
import { commitRef, type Resolution, type SymbolMention } from '../types';
import type { WrittenAt } from '../written';
import { findLosses } from './losses';
import type { Loss } from './trails';
import type { Leads } from './versions';

export interface MissingName {
  mention: SymbolMention;
  name: string;
  places: () => Leads['places'];
}

export async function resolveMissingSymbols(
  tree: WorkingTree,
  missing: readonly MissingName[],
  writtenAt: WrittenAt,
): Promise<Map<SymbolMention, Resolution>> {
  const { repo } = tree;
  const losses = await findLosses(
    repo,
    missing.map(each => ({ ...each, written: writtenAt(each.mention) })),
  );
  const fates = await followRenames(
    repo,
    [...losses.values()].flatMap(({ path, successor }) => (successor === undefined ? [] : path)),
  );
  const resolutions = new Map<SymbolMention, Resolution>();
  for (const [each, loss] of losses) {
    const commit = repo.history.commit(loss.commit);
    if (!commit || resolutions.has(each.mention) || !isMeant(each, loss)) continue;
    resolutions.set(each.mention, resolve(tree, each, loss, commit, fates.get(loss.path)?.to ?? loss.path));
  }
  return resolutions;
}

/** Whether the note means the name that was lost. One that the project only used is a library's, and lives on there. */
function isMeant({ mention, name }: MissingName, { role, isVariable }: Loss): boolean {
  if (isDistinctive(name)) return role > Role.use || isVariable === true;
  return role === Role.definition && (/^\p{Lu}/u.test(name) || mention.text.endsWith(`${name}()`));
}

/** `home` is today's path of the file that lost the name. */
function resolve(
  tree: WorkingTree,
  { mention, name: from }: MissingName,
  loss: Loss,
  commit: Commit,
  home: string,
): Resolution {
  const common = {
    from,
    commit: commitRef(commit),
    change: momentOf(commit),
    premises: [{ path: loss.path, text: from }],
    localTo: loss.role === Role.local ? loss.path : undefined,
  };
  const { name: to = '', certainty } = loss.successor ?? {};
  const heir = to && sightNames(tree.text(home), home, new Set([to])).get(to);
  if (!heir) {
    const story = `was removed from ${loss.path} in ${citeCommit(commit)}`;
    return { state: 'gone', cause: { kind: 'removed', ...common, story } };
  }
  const offset = mention.text.search(new RegExp(`(?<![\\p{L}\\p{N}_])${from}(?![\\p{L}\\p{N}_])`, 'u'));
  const rewrite = { line: mention.line, column: mention.column + offset, text: from, replacement: to };
  const story = `was ${certainty === 'guess' ? 'probably ' : ''}renamed to ${to} in ${citeCommit(commit)}`;
  const premises = [...common.premises, { path: home, text: to }];
  return {
    state: 'moved',
    target: { file: absolutePath(tree.repo, home), symbol: to, line: heir.line },
    cause: { kind: 'renamed', ...common, to, premises, certainty, story, rewrite },
  };
}
