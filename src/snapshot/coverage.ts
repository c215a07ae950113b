/** How far a check got. Without this, "no problems" could mean that nothing was looked at. */
import { AGENTS } from '../agents';
import { compareText } from '../base/collections';
import { NightjarError } from '../base/errors';
import type { Gap } from '../base/gaps';
import { someOf } from '../base/text';
import { projectNotes } from '../memory/kinds';
import type { Memory } from '../memory/types';
import type { Repo } from '../repo/repo';

export interface Coverage {
  /** A sentence on each thing that could not be checked. */
  unchecked: string[];
  /** Git cannot read the repository, with its reason. The findings are then only those that need no history. */
  failure?: string;
}

export async function coverageOf(repo: Repo, memory: Memory, met: readonly Gap[]): Promise<Coverage> {
  const textsOf = (wanted: Gap['kind'], gaps: readonly Gap[] = [...repo.gaps, ...met]): string[] =>
    [...new Set(gaps.flatMap(({ kind, text }) => (kind === wanted ? text : [])))].sort(compareText);
  const [reason] = textsOf('failure');
  const unloaded = repo.leftOut.filter(file => AGENTS.some(({ committed }) => committed?.test(file)));
  // The repository matters only where some memory is held against it.
  const isEvidence = memory.stores.some(store => projectNotes(store).length > 0);
  const unchecked = [
    ...memory.unread,
    ...listed('Memory outside the sparse checkout is not checked', unloaded),
    ...(isEvidence ? textsOf('limit', repo.gaps) : []),
    ...listed(
      'This copy of the repository lacks old versions, so a finding may be missed or less exact',
      await lackingFiles(repo, textsOf('blob', met)),
    ),
    ...listed('Past the limit on size, the largest files are not compared with their history', textsOf('large')),
    ...textsOf('limit', met),
  ];
  return { unchecked: [...new Set(unchecked)], failure: reason && `Git cannot read this repository: ${reason}` };
}

/** For work that would take the lack of findings for a verdict. */
export function requireHistory({ failure }: Coverage): void {
  if (failure !== undefined) throw new NightjarError(failure);
}

function listed(lead: string, names: readonly string[]): string[] {
  return names.length === 0 ? [] : [`${lead}: ${someOf(names)}.`];
}

async function lackingFiles({ git, history, fetched }: Repo, ids: string[]): Promise<string[]> {
  if (ids.length === 0) return [];
  // Only so that the report's cache learns of them, and notices when one returns. A fetch changes the packs.
  if (!fetched) await git?.('cat-file', ['--batch-check'], { input: `${ids.join('\n')}\n` });
  const lacking = new Set<string | undefined>(ids);
  return history.paths.paths
    .filter(path => history.changesOf(path).some(({ before, after }) => lacking.has(before) || lacking.has(after)))
    .sort(compareText);
}
