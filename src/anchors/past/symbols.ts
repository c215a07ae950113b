/** What became of names that today's code does not have. */
import { citeCommit } from '../../repo/history';
import { absolutePath, type Repo } from '../../repo/repo';
import { isDistinctive } from '../find/symbols';
import type { Code } from '../present/code';
import { declarationOf } from '../present/symbols';
import { Role } from '../source/declaration';
import { isProgram } from '../source/kinds';
import { VARIABLE } from '../source/renaming';
import { commitRef, type CommitRef, type Resolution, type SymbolMention } from '../types';
import type { WrittenAt } from '../written';
import { findLosses, type Loss } from './losses';

interface MissingName {
  mention: SymbolMention;
  name: string;
}

export async function resolveMissingSymbols(
  repo: Repo,
  missing: readonly MissingName[],
  writtenAt: WrittenAt,
  lookUp: (names: string[]) => Promise<Code>,
): Promise<Map<SymbolMention, Resolution>> {
  const losses = await findLosses(
    repo,
    missing.map(each => ({ ...each, written: writtenAt(each.mention) })),
  );
  const code = await lookUp([...losses.values()].flatMap(({ successor }) => successor ?? []));
  const resolutions = new Map<SymbolMention, Resolution>();
  for (const [each, loss] of losses) {
    const commit = repo.history.commit(loss.commit);
    if (!commit || resolutions.has(each.mention) || !isMeant(each, loss)) continue;
    resolutions.set(each.mention, lost(repo, code, each, loss, commitRef(commit)));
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

function lost(repo: Repo, code: Code, { mention, name: from }: MissingName, loss: Loss, commit: CommitRef): Resolution {
  const to = loss.successor;
  if (to === undefined || !code.get(to)?.inUse) {
    const story = `was removed from ${loss.path} in ${citeCommit(commit)}`;
    const doubt =
      isOwn(from, loss) || isProgram(loss.path) ? undefined : "Only tests or settings used it, so it may be a tool's.";
    return { state: 'gone', cause: { kind: 'removed', from, commit, story, doubt } };
  }
  const site = declarationOf(code, [to], new Set([loss.path]));
  const column = mention.column + mention.text.search(new RegExp(`\\b${from}\\b`));
  const rewrite = { line: mention.line, column, text: from, replacement: to };
  return {
    state: 'moved',
    target: site && { file: absolutePath(repo, site.path), symbol: to, line: site.line },
    cause: { kind: 'renamed', from, to, commit, story: `was renamed to ${to} in ${citeCommit(commit)}`, rewrite },
  };
}
