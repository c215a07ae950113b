/** Finds thousands of words in one pass over a file's bytes. `git grep` takes a pass for each. */

const IS_WORD_BYTE = Uint8Array.from({ length: 256 }, (_, byte) => Number(/\w/.test(String.fromCharCode(byte))));
const SIEVE_MASK = 0x3ffff;

const mix = (hash: number, byte: number): number => (Math.imul(hash, 31) + byte) & 0x3fffffff;
const hashOf = (word: string): number => Buffer.from(word).reduce(mix, 0);

/** The words that some bytes hold, each with whether it ever comes right after one of the markers. */
export type WordFinder = (bytes: Uint8Array) => Map<string, boolean>;

/** A word is a whole run of ASCII letters, digits and underscores. */
export function wordFinder(words: Iterable<string>, markers: readonly string[] = []): WordFinder {
  const sieve = new Uint8Array(SIEVE_MASK + 1);
  const byHash = new Map<number, string[]>();
  for (const word of words) {
    const hash = hashOf(word);
    sieve[hash & SIEVE_MASK] = 1;
    byHash.set(hash, [...(byHash.get(hash) ?? []), word]);
  }
  const markerHashes = new Set(markers.map(hashOf));

  return bytes => {
    const found = new Map<string, boolean>();
    let previous = 0;
    for (let at = 0; at < bytes.length; at++) {
      const start = at;
      let hash = 0;
      for (; at < bytes.length && IS_WORD_BYTE[bytes[at] ?? 0] === 1; at++) hash = mix(hash, bytes[at] ?? 0);
      if (at === start) continue;
      if (sieve[hash & SIEVE_MASK] === 1) {
        const word = byHash.get(hash)?.find(each => isSpelt(each, bytes, start, at));
        if (word !== undefined && found.get(word) !== true) found.set(word, markerHashes.has(previous));
      }
      previous = hash;
    }
    return found;
  };
}

function isSpelt(word: string, bytes: Uint8Array, start: number, end: number): boolean {
  if (word.length !== end - start) return false;
  for (let at = start; at < end; at++) if (bytes[at] !== word.charCodeAt(at - start)) return false;
  return true;
}
