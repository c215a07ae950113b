/** What became of names that today's code does not have. */
import { citeCommit } from '../../repo/history';
import { absolutePath, type Repo } from '../../repo/repo';
import type { Code } from '../present/code';
import { declarationOf } from '../present/symbols';
import { Role } from '../source/declaration';
import { isProgram } from '../source/kinds';
import { commitRef, type CommitRef, type Resolution, type SymbolMention } from '../types';
import type { WrittenAt } from '../written';
import { findLosses, type Loss } from './losses';

/** An environment variable or a placeholder is the project's own without being declared. */
const VARIABLE = /^[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$/;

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
    // In prose or amid other code, a name that the project only ever used is most likely a library's.
    const isOwn = loss.role > Role.use || VARIABLE.test(each.name);
    if (!commit || resolutions.has(each.mention) || (!isOwn && each.mention.form !== 'code')) continue;
    resolutions.set(each.mention, lost(repo, code, each, { ...loss, commit: commitRef(commit), isOwn }));
  }
  return resolutions;
}

type KnownLoss = Omit<Loss, 'commit'> & { commit: CommitRef; isOwn: boolean };

function lost(repo: Repo, code: Code, { mention, name: from }: MissingName, loss: KnownLoss): Resolution {
  const { commit, successor: to } = loss;
  if (to === undefined || !code.get(to)?.inUse) {
    const story = `was removed from ${loss.path} in ${citeCommit(commit)}`;
    const doubt =
      loss.isOwn || isProgram(loss.path) ? undefined : "Only tests or settings used it, so it may be a tool's.";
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
