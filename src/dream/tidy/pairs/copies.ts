/** What the remedies for duplicates share. */
import type { DuplicateGroup } from '../../../checks/pairs/duplicates';
import { isStructural } from '../../../checks/pairs/standing';
import { noteAt, type Snapshot } from '../../../checks/snapshot';
import type { Draft, Retirement } from '../../../edits/draft';
import { isInstruction } from '../../../memory/kinds';
import type { Entry } from '../../../memory/types';

/** One group, or several whose keepers are in one note and whose copies are in another. */
export type Groups = readonly [DuplicateGroup, ...DuplicateGroup[]];
export type Remedy = Pick<Draft, 'kind' | 'title' | 'why' | 'bulk' | 'changes' | 'choices' | 'onRequest'>;

export function repeatOf(text: string, file: string): Retirement {
  return { reason: 'Another entry says the same.', successor: { text, file } };
}

/** The agent's words go into a person's instructions only if that person picks it. */
export function crossesIntoInstructions(snapshot: Snapshot, { keeper, copies }: DuplicateGroup): boolean {
  return isInstruction(noteAt(snapshot, keeper).note) && copies.some(({ file }) => file !== keeper.file);
}

export function leavesGap(snapshot: Snapshot, { keeper, copies }: DuplicateGroup): boolean {
  return copies.some(copy => {
    const isRepeatedRow = copy.kind === 'row' && copy.text === keeper.text && sharePlace(copy, keeper);
    // Nested in another item, it also says that it belongs there.
    const isMember =
      copy.parentLine !== undefined && !(copy.file === keeper.file && copy.parentLine === keeper.parentLine);
    return isMember || (isStructural({ ...noteAt(snapshot, copy), entry: copy }) && !isRepeatedRow);
  });
}

export const sharePlace = (a: Entry, b: Entry): boolean => a.file === b.file && a.headings.join() === b.headings.join();
