/** `Why:` and `Gotcha:` lines in commit messages. */
import { splitLines } from '../../base/text';

export const TRAILER_KEYS = ['Why', 'Gotcha'] as const;

export interface Trailer {
  key: (typeof TRAILER_KEYS)[number];
  text: string;
}

const OURS = /^(why|gotcha):(.*)/i;
const ANY_TRAILER = /^[a-z][\w-]*: /i;

/**
 * Wherever they stand below the subject. Git itself reads only the last paragraph, but a squash merge, or a sign-off
 * after a blank line, puts them further up. The text runs on to a blank line or the next trailer.
 */
export function trailersIn(message: string): Trailer[] {
  const trailers: Trailer[] = [];
  let open: Trailer | undefined;
  for (const line of splitLines(message).slice(1)) {
    const [, key, text = ''] = OURS.exec(line) ?? [];
    if (key !== undefined) trailers.push((open = { key: /^w/i.test(key) ? 'Why' : 'Gotcha', text: text.trim() }));
    else if (line.trim() === '' || ANY_TRAILER.test(line)) open = undefined;
    else if (open) open.text = `${open.text} ${line.trim()}`.trim();
  }
  return trailers.filter(({ text }) => text !== '');
}

/** The message with one more trailer in its last paragraph, where git looks for it. */
export function withTrailer(message: string, key: Trailer['key'], text: string): string {
  const body = message.trimEnd();
  const [, ...paragraphs] = body.split(/\r?\n[ \t]*\r?\n/);
  const last = splitLines(paragraphs.at(-1) ?? '');
  const hasTrailers = ANY_TRAILER.test(last[0] ?? '') && last.every(line => ANY_TRAILER.test(line) || /^\s/.test(line));
  return `${body}${hasTrailers ? '\n' : '\n\n'}${key}: ${text.replace(/\s+/g, ' ').trim()}`;
}
