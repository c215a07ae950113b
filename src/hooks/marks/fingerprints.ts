/** Recognises a committed line in a file that has been edited since, without asking git. */

/**
 * For each line, three hashes: of its text, of that with the line before, and of that with the line
 * after. A line such as `}` is recognised only by its neighbours. Spacing makes no difference, and a blank line has none.
 */
export function fingerprintsOf(lines: readonly string[]): number[][] {
  const hashes = lines.map(line => hash(line.replace(/\s+/g, '')));
  const blank = hash('');
  return hashes.map((own, at) =>
    own === blank ? [] : [own, hash(`${hashes[at - 1] ?? ''}<${own}`), hash(`${own}>${hashes[at + 1] ?? ''}`)],
  );
}

/** FNV-1a. The hashes of `node:crypto` take ten times as long to set up as a line takes to read. */
function hash(text: string): number {
  let value = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) value = Math.imul(value ^ text.charCodeAt(at), 0x01000193);
  return value;
}
