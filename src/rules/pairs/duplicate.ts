import { groupBy, uniqueBy } from '../../base/collections';
import { excerpt } from '../../base/text';
import type { Draft } from '../../edits/draft';
import { canLeave, takeOut } from '../../repairs/entries';
import type { Snapshot } from '../../snapshot/snapshot';
import { findingsOf, tidyDraft, type Claim, type Flagged, type Rule } from '../rule';
import { fileNameOf, pairClaim, placeName, quoteEntry } from './places';
import { repeatsIn, type Repeat } from './repeats';

/** What the two parts of the rule share. The other is in `../verdicts`. */
export const DUPLICATE = {
  id: 'duplicate',
  severity: 'warning',
  summary: 'Entries that the agent reads together have the same words or, as a reader has found, the same meaning.',
} as const;

export const duplicate: Rule<Repeat> = {
  ...DUPLICATE,
  recheckedAtAccept: true,
  check(snapshot) {
    const repeats = repeatsIn(snapshot).map((repeat): Claim<Repeat> => {
      const { copy, keeper, doubt } = repeat;
      const message = `Says the same as ${placeName(keeper, copy)}: "${excerpt(keeper.text)}"`;
      return {
        ...pairClaim(snapshot, copy, keeper, message, doubt),
        subject: doubt === undefined ? repeat : undefined,
      };
    });
    const paraphrases = snapshot.pairs.doubtful
      .filter(({ looksRepeated }) => looksRepeated)
      .map(({ a, b }): Claim => ({
        ...pairClaim(snapshot, b, a, `May say the same as ${placeName(a, b)}: "${excerpt(a.text)}"`),
        severity: 'hint',
      }));
    return uniqueBy([...repeats, ...paraphrases], ({ file, line }) => `${line} ${file}`);
  },
  repair: dropCopies,
};

/** Takes out each copy, since the one that stays does all that it did. */
function dropCopies(snapshot: Snapshot, flagged: Flagged<Repeat>[]): Draft[] {
  const removable = flagged.filter(({ copy }) => canLeave(snapshot, copy));
  // The repeats between two notes have one cause: one was written from the other.
  const causes = groupBy(removable, ({ copy, keeper, isMechanical }) =>
    [copy.file, keeper.file, isMechanical, copy.file === keeper.file && keeper.line].join('\n'),
  );
  return [...causes.values()].map((repeats): Draft => {
    const [{ copy, keeper, isMechanical }] = repeats;
    const copies = repeats.map(each => each.copy);
    const keepers = uniqueBy(repeats, each => each.keeper).map(each => each.keeper);
    const home = keepers.length > 1 ? fileNameOf(keeper, copy) : placeName(keeper, copy);
    const successor = { text: keepers.map(({ text }) => text).join('\n'), file: keeper.file };
    return tidyDraft(findingsOf(repeats), {
      kind: 'drop-duplicate',
      title:
        keepers.length > 1
          ? `Remove ${copies.length} entries of ${fileNameOf(copy, keeper)} that repeat ${home}`
          : `Remove ${copies.length > 1 ? `${copies.length} repeats` : 'a repeat'}: "${excerpt(copy.text, 60)}"`,
      why: `${home} has the very same words, and stays.`,
      evidence: [...keepers, ...copies].map(quoteEntry),
      bulk: isMechanical,
      changes: takeOut(snapshot, copies, { reason: 'Another entry says the same.', successor }),
      reliesOn: keepers.map(({ file, line, blockEndLine }) => ({ file, line, endLine: blockEndLine })),
    });
  });
}
