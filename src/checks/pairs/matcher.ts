import { indexTerms } from './neighbours';
import { opposition } from './opposition';
import { overlapOf, repeats } from './repetition';
import { reader, type Statement } from './statement';
import { countsOn, withdrawalsIn } from './withdrawal';

/** Each list has the closest item first, and no item is in two. */
export interface Matches<T> {
  /** They say what the text says. */
  repeats: T[];
  opposes: T[];
  /** They share much of its wording, and nothing more can be told. */
  related: T[];
}

/** Compares texts from outside memory with entries, or with anything else that has a text. Build once, ask often. */
export function matcherFor<T extends { text: string }>(items: readonly T[]): (text: string) => Matches<T> {
  const read = reader();
  const statements = items.map(({ text }) => read(text));
  const index = indexTerms(statements);
  return text => {
    const statement = read(text);
    const matches: Matches<T> = { repeats: [], opposes: [], related: [] };
    for (const position of index.neighbours(statement, () => true)) {
      const [item, other] = [items[position], statements[position]];
      const relation = other && relationOf(statement, other);
      if (item && relation) matches[relation].push(item);
    }
    return matches;
  };
}

function relationOf(a: Statement, b: Statement): keyof Matches<unknown> | undefined {
  const withdraws = (one: Statement, other: Statement): boolean =>
    withdrawalsIn(one).some(withdrawal => countsOn(other, withdrawal));
  if (opposition(a, b) || withdraws(a, b) || withdraws(b, a)) return 'opposes';
  const overlap = overlapOf(a, b);
  if (repeats(a, b, overlap)) return 'repeats';
  return overlap.shared >= 2 && overlap.ofShorter >= 0.5 ? 'related' : undefined;
}
