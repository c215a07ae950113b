import type { Edit } from './edit';
import type { Reliance } from './weaves';

/** All that one proposal might touch or needs. */
export interface Footprint {
  edits: readonly Edit[];
  reliesOn: readonly Reliance[];
}

/** What the open proposals have taken. Proposals that fit beside each other can be accepted in any order. */
export class TakenLines {
  private readonly taken = new Set<string>();

  /** Takes these lines, unless an earlier proposal has taken any of them. */
  tryTake(footprint: Footprint): boolean {
    const uses = usesOf(footprint);
    if (uses.some(use => this.clashes(use))) return false;
    for (const [how, what] of uses) this.taken.add(`${how} ${what}`);
    return true;
  }

  private clashes([how, what]: Use): boolean {
    return this.taken.has(`alone ${what}`) || (how === 'alone' && this.taken.has(`shared ${what}`));
  }
}

type Use = ['alone' | 'shared', string];

/** A footprint uses files, lines, and the gaps between lines; some it needs alone and some it can share. */
function usesOf({ edits, reliesOn }: Footprint): Use[] {
  const ofEdits = edits.flatMap(({ file, op, hides, between }): Use[] => [
    [op === 'create' || op === 'remove' ? 'alone' : 'shared', `file ${file}`],
    ...hides.map((id): Use => ['alone', `line ${id} ${file}`]),
    ...hides.slice(0, -1).map((id): Use => ['alone', `gap ${id} ${file}`]),
    ...(between?.slice(0, 1) ?? []).map((id): Use => ['shared', `gap ${id} ${file}`]),
  ]);
  const ofReliances = reliesOn.flatMap(({ file, ids }) => ids.map((id): Use => ['shared', `line ${id} ${file}`]));
  return [...ofEdits, ...ofReliances];
}
