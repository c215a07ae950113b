import type { Entry } from '../../memory/types';

/** Words with a slash or a file ending, and globs. */
const WORD = /[\p{L}\p{M}\p{N}_@.*/\\{},+-]{3,300}/gu;
const PATH_LIKE = /[^/]\/|\.[a-z]\w{0,7}$/i;

/** The words of an entry that are spelled like paths, whether or not there are such files. */
export function pathWords({ spans }: Pick<Entry, 'spans'>): string[] {
  return spans
    .filter(({ struck, text }) => !struck && !text.includes('://'))
    .flatMap(({ text }) => text.match(WORD) ?? [])
    .map(word =>
      word
        .replaceAll('\\', '/')
        .replace(/^\.\//, '')
        .replace(/[.,]{1,3}$/, ''),
    )
    .filter(word => PATH_LIKE.test(word));
}
