/** What became of names that today's code does not have. */
import { citeCommit } from '../../repo/history';
import { followRenames } from '../../repo/renames';
import { absolutePath } from '../../repo/repo';
import type { WorkingTree } from '../../repo/working-tree';
import { isDistinctive } from '../find/symbols';
import { Role, sightNames } from '../source/declaration';
import { isProgram } from '../source/kinds';
import { VARIABLE } from '../source/renaming';
import { commitRef, type CommitRef, type Resolution, type SymbolMention, type Target } from '../types';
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
    const heir = heirOf(tree, fates.get(loss.path)?.to ?? loss.path, loss.successor);
    resolutions.set(
      each.mention,
      heir ? renamed(each, heir, commitRef(commit)) : removed(each, loss, commitRef(commit)),
    );
  }
  return resolutions;
}

const isOwn = (name: string, { role }: Loss): boolean => role > Role.use || VARIABLE.test(name);

/** Whether the note means the name that was lost, or only has the same word. */
function isMeant({ mention, name }: MissingName, loss: Loss): boolean {
  if (!isDistinctive(name))
    return loss.role === Role.definition && (/^[A-Z]/.test(name) || mention.text.endsWith(`${name}()`));
  // In prose or amid other code, a name that the project only ever used is most likely a library's.
  return mention.form === 'code' || isOwn(name, loss);
}

type Heir = Target & { symbol: string };

/** The new name, if the file still has it. */
function heirOf(tree: WorkingTree, path: string, symbol?: string): Heir | undefined {
  if (symbol === undefined) return undefined;
  const sighting = sightNames(tree.text(path), path, new Set([symbol])).get(symbol);
  return sighting && { file: absolutePath(tree.repo, path), symbol, line: sighting.line };
}

function renamed({ mention, name: from }: MissingName, heir: Heir, commit: CommitRef): Resolution {
  const to = heir.symbol;
  const column = mention.column + mention.text.search(new RegExp(`\\b${from}\\b`));
  const rewrite = { line: mention.line, column, text: from, replacement: to };
  const story = `was renamed to ${to} in ${citeCommit(commit)}`;
  return { state: 'moved', target: heir, cause: { kind: 'renamed', from, to, commit, story, rewrite } };
}

function removed({ name: from }: MissingName, loss: Loss, commit: CommitRef): Resolution {
  const story = `was removed from ${loss.path} in ${citeCommit(commit)}`;
  const isLibrarys = !isOwn(from, loss) && (loss.isBorrowed === true || !isProgram(loss.path));
  const doubt = isLibrarys ? "The project only used it, so it may be a library's." : undefined;
  return { state: 'gone', cause: { kind: 'removed', from, commit, story, doubt } };
}
