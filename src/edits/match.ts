import { diffArrays } from 'diff';

/** Past this many reordered lines, two texts count as having nothing in common. */
const MAX_EDIT_LENGTH = 2000;

/** Which line of `before` each line of `after` is, by index. Where equal lines allow several matches, it picks one. */
export function matchLines(before: readonly string[], after: readonly string[]): Map<number, number> {
  // A line that only one side has cannot match. Leaving those out keeps a rewritten file quick.
  const [olds, news] = [sharedWith(after, before), sharedWith(before, after)];
  const textOf = ({ text }: { text: string }): string => text;
  const parts = diffArrays(olds.map(textOf), news.map(textOf), { maxEditLength: MAX_EDIT_LENGTH }) ?? [];

  const matches = new Map<number, number>();
  let [oldAt, newAt] = [0, 0];
  for (const { added, removed, count } of parts) {
    for (let step = 0; step < count; step++) {
      const oldLine = added ? undefined : olds[oldAt++];
      const newLine = removed ? undefined : news[newAt++];
      if (oldLine && newLine) matches.set(newLine.index, oldLine.index);
    }
  }
  return matches;
}

/** Only the matches that hold when read from either end. Blank lines are interchangeable, so any match will do for them. */
export function matchLinesSurely(before: readonly string[], after: readonly string[]): Map<number, number> {
  const backwards = matchLines(before.toReversed(), after.toReversed());
  const isSure = ([newIndex, oldIndex]: [number, number]): boolean =>
    after[newIndex]?.trim() === '' || backwards.get(after.length - 1 - newIndex) === before.length - 1 - oldIndex;
  return new Map([...matchLines(before, after)].filter(isSure));
}

/** In how many lines two versions differ. It tells whether a file that was edited since has had a change. */
export function lineDistance(one: readonly string[], other: readonly string[]): number {
  return one.length + other.length - 2 * matchLines(one, other).size;
}

function sharedWith(other: readonly string[], lines: readonly string[]): { text: string; index: number }[] {
  const known = new Set(other);
  return lines.map((text, index) => ({ text, index })).filter(({ text }) => known.has(text));
}
