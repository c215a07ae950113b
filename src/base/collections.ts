export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, [T, ...T[]]> {
  const groups = new Map<K, [T, ...T[]]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** Splits a list into runs of neighbours. `continues` says whether an item belongs to the run before it. */
export function runsOf<T>(items: Iterable<T>, continues: (item: T, run: [T, ...T[]]) => boolean): [T, ...T[]][] {
  const runs: [T, ...T[]][] = [];
  for (const item of items) {
    const run = runs.at(-1);
    if (run && continues(item, run)) run.push(item);
    else runs.push([item]);
  }
  return runs;
}

/** The first item of each key, in order. */
export function uniqueBy<T>(items: Iterable<T>, keyOf: (item: T) => unknown): T[] {
  return [...groupBy(items, keyOf).values()].map(([first]) => first);
}

/** Each item with its value, for those that have one. */
export function mapOf<T, V>(items: Iterable<T>, valueOf: (item: T) => V | undefined): Map<T, V> {
  const values = new Map<T, V>();
  for (const item of items) {
    const value = valueOf(item);
    if (value !== undefined) values.set(item, value);
  }
  return values;
}

export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

/** The whole numbers from `first` to `last`, both included. */
export function range(first: number, last: number): number[] {
  return Array.from({ length: Math.max(0, last - first + 1) }, (_, offset) => first + offset);
}

/** Orders text the same way in every locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

/** For a pure function that is mostly called with the same arguments several times in a row. */
export function rememberingLast<Args extends unknown[], T>(work: (...args: Args) => T): (...args: Args) => T {
  let last: { args: Args; result: T } | undefined;
  return (...args) => {
    if (!last?.args.every((each, at) => each === args[at])) last = { args, result: work(...args) };
    return last.result;
  };
}

/** For a pure function that is called with few different values. It holds every answer for as long as it lives. */
export function remembering<Key, T>(work: (key: Key) => T): (key: Key) => T {
  const results = new Map<Key, T>();
  return key => (results.has(key) ? results : results.set(key, work(key))).get(key) as T;
}

/** For a pure function of a note, an entry or the like. While it is unchanged, each check is given the same object. */
export function rememberingEach<Key extends object, T>(work: (key: Key) => T): (key: Key) => T {
  const results = new WeakMap<Key, T>();
  return key => (results.has(key) ? results : results.set(key, work(key))).get(key) as T;
}
