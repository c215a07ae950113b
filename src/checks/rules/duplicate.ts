import { uniqueBy } from '../../base/collections';
import { excerpt } from '../../base/text';
import type { Entry } from '../../memory/types';
import { nameOf, pairClaim } from '../pairs/places';
import { repeatsIn } from '../pairs/repeats';
import type { Claim, Rule } from '../rule';

export const duplicate: Rule = {
  id: 'duplicate',
  severity: 'warning',
  summary: 'Entries that the agent reads together have the same words.',
  check(snapshot) {
    const claim = (copy: Entry, other: Entry, message: string, isHint: boolean): Claim => ({
      ...pairClaim(snapshot, copy, other, message),
      severity: isHint ? 'hint' : undefined,
    });
    const repeats = repeatsIn(snapshot).map(({ copy, keeper, doubt }) =>
      claim(
        copy,
        keeper,
        `Says the same as ${nameOf(keeper, copy)}: "${excerpt(keeper.text)}" ${doubt ?? ''}`.trim(),
        doubt !== undefined,
      ),
    );
    const paraphrases = snapshot.pairs.doubtful
      .filter(({ looksRepeated }) => looksRepeated)
      .map(({ a, b }) => claim(b, a, `May say the same as ${nameOf(a, b)}: "${excerpt(a.text)}"`, true));
    return uniqueBy([...repeats, ...paraphrases], ({ file, line }) => `${line} ${file}`);
  },
};
