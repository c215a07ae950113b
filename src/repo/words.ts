/** Finds thousands of words in one pass over a file's bytes. `git grep` takes a pass for each. */

const HASH_MASK = 0x3fffffff;
/** All of a hash is kept at a byte of a word, and none of it at any other byte. */
const KEPT = Int32Array.from({ length: 256 }, (_, byte) => (/\w/.test(String.fromCharCode(byte)) ? HASH_MASK : 0));
const SIEVE_MASK = 0xffff;
/** Up to so many words are found faster one by one than in a pass over all. */
export const FEW_WORDS = 6;

const mix = (hash: number, byte: number): number => ((hash << 5) - hash + byte) & (KEPT[byte] ?? 0);
const hashOf = (word: string): number => Buffer.from(word).reduce(mix, 0);

/** The words that some bytes hold, each with whether it ever comes right after one of the markers. */
export type WordFinder = (bytes: Buffer) => Map<string, boolean>;

/** A word is a whole run of ASCII letters, digits and underscores. The rare one with other letters may be a part. */
export function wordFinder(words: readonly string[], markers: readonly string[] = []): WordFinder {
  const sieve = new Uint8Array(SIEVE_MASK + 1);
  const byHash = new Map<number, string[]>();
  const others: string[] = [];
  for (const word of words) {
    if (/\W/.test(word)) others.push(word);
    const hash = hashOf(word);
    sieve[hash & SIEVE_MASK] = 1;
    byHash.set(hash, [...(byHash.get(hash) ?? []), word]);
  }
  const markerHashes = new Set(markers.map(hashOf));

  return bytes => {
    const found = new Map<string, boolean>();
    if (words.length <= FEW_WORDS && !words.some(word => bytes.includes(word))) return found;
    for (let end = nextEnd(bytes, 0, sieve); end <= bytes.length; end = nextEnd(bytes, end + 1, sieve)) {
      const start = startOfWord(bytes, end);
      const word = byHash.get(hashBetween(bytes, start, end))?.find(each => isSpelt(each, bytes, start, end));
      if (word !== undefined && found.get(word) !== true) found.set(word, markerHashes.has(hashBefore(bytes, start)));
    }
    for (const word of others) if (bytes.includes(word)) found.set(word, true);
    return found;
  };
}

/** For one word, Node's own search is several times faster than a `WordFinder`. */
export function holdsWord(bytes: Buffer, word: string): boolean {
  const isInWord = (at: number): boolean => KEPT[bytes[at] ?? 0] !== 0;
  let start = bytes.indexOf(word);
  while (start >= 0 && (isInWord(start - 1) || isInWord(start + Buffer.byteLength(word))))
    start = bytes.indexOf(word, start + 1);
  return start >= 0;
}

/**
 * Where the next word ends that passes the sieve, or a place past the end. This runs over every byte of a project, so
 * it asks the sieve first: that branch is nearly always the same, and the one for the end of a word is not.
 */
function nextEnd(bytes: Uint8Array, from: number, sieve: Uint8Array): number {
  // A bundle turns the module's constants into variables, and looking them up for each byte takes twice as long.
  const [length, keptAt, mask] = [bytes.length, KEPT, SIEVE_MASK];
  let hash = 0;
  for (let at = from; at < length; at++) {
    const byte = bytes[at] ?? 0;
    const kept = keptAt[byte] ?? 0;
    if (sieve[hash & mask] === 1 && kept === 0 && hash !== 0) return at;
    hash = ((hash << 5) - hash + byte) & kept;
  }
  return hash !== 0 ? length : length + 1;
}

function startOfWord(bytes: Uint8Array, end: number): number {
  let start = end;
  while (start > 0 && KEPT[bytes[start - 1] ?? 0] !== 0) start--;
  return start;
}

function hashBetween(bytes: Uint8Array, start: number, end: number): number {
  let hash = 0;
  for (let at = start; at < end; at++) hash = mix(hash, bytes[at] ?? 0);
  return hash;
}

/** Of the last word before a place. */
function hashBefore(bytes: Uint8Array, place: number): number {
  let end = place;
  while (end > 0 && KEPT[bytes[end - 1] ?? 0] === 0) end--;
  return hashBetween(bytes, startOfWord(bytes, end), end);
}

function isSpelt(word: string, bytes: Uint8Array, start: number, end: number): boolean {
  if (word.length !== end - start) return false;
  for (let at = start; at < end; at++) if (bytes[at] !== word.charCodeAt(at - start)) return false;
  return true;
}
