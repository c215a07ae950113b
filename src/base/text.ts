/** Lines without their ends or a byte-order mark. A final line end adds no line. */
export function splitLines(text: string): string[] {
  const lines = text
    .replace(/^\uFEFF/, '')
    .replaceAll('\r\n', '\n')
    .split('\n');
  if (lines.at(-1) === '') lines.pop();
  return lines;
}

export function plural(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

/** The first three, and how many more there are. */
export function someOf(names: readonly string[]): string {
  return names.slice(0, 3).join(', ') + (names.length > 3 ? ` and ${names.length - 3} more` : '');
}

/** One line of at most `limit` characters, cut at a word where there is one. */
export function excerpt(text: string, limit = 80): string {
  const flat = text.replace(/\s{2,}|[^\S ]/g, ' ').trim();
  if (flat.length <= limit) return flat;
  const head = flat.slice(0, limit - 1).replace(/[\uD800-\uDBFF]$/, '');
  const space = head.lastIndexOf(' ');
  return `${space > limit / 2 ? head.slice(0, space) : head}…`;
}

/** A name for a file, in any script: `Build & Test` gives `build-test`. */
export function kebab(text: string, limit = 48): string {
  const lower = text.normalize('NFC').toLowerCase();
  // Every hook names its state folder. Unicode classes take milliseconds to compile, and as literals also to parse.
  const letter = /^[ -~]*$/.test(lower) ? '[a-z0-9]' : String.raw`[\p{L}\p{M}\p{N}]`;
  const words = lower.match(new RegExp(`${letter}+`, 'gu')) ?? [];
  return excerpt(words.join(' '), limit).replace('…', '').replaceAll(' ', '-');
}

/** The start and the end of a long text, each of `length`, with a line break between them. */
export function edgesOf(text: string, length: number): string {
  return text.length > 2 * length ? `${text.slice(0, length)}\n${text.slice(-length)}` : text;
}

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

/** The form in which a line is cited, so that spacing and Unicode form make no difference. */
export const collapsed = (text: string): string => text.normalize().replace(/\s+/g, ' ').trim();
