/** A note that has lost most of its text, as to a "rest unchanged" placeholder. */
import { sum } from '../../base/collections';
import { splitLines } from '../../base/text';
import type { Change } from '../../edits/draft';
import { FileWeaves } from '../../edits/weaves';
import { changesBetween } from '../../edits/merge';
import { withoutListMarker } from '../../text/list-markers';

/** How much of a note must be missing, in lines and as a share, to count as cut. Less, if a placeholder was added. */
const LEAST = { plain: { lines: 8, share: 2 / 3 }, withPlaceholder: { lines: 3, share: 1 / 2 } };
/** With more new text than this for what went, the note was rewritten. */
const MOST_NEW = 1 / 4;
/** Beside a placeholder, a paragraph on one line counts as if it were wrapped at this width. */
const WIDTH = 80;

const FRONT_MATTER = /^\uFEFF?---\r?\n[^]*?\n---(?:\r?\n|$)/;
/** A whole line in brackets or in a comment, or one that opens with an ellipsis. */
const PLACEHOLDER = /^[#>*_/ ]*(?:\.{3}|…|(?:\[[^[\]]*\]|\([^()]*\)|<!--[^<]*-->|<[a-z]+ [a-z ]+>)[*_]*$)/;

/** A whole line such as "The rest of the file is unchanged". */
const SAYS_UNCHANGED =
  /^\W*(?:the |all )?(?:rest|remain\w+|everything else|existing|other|previous)\b[\w :]{0,40}\b(?:unchanged|the same|as before|omitted)(?: from \w+)?\W*$/i;
/** In a line that looks like a placeholder, one of these is enough. */
const STANDS_FOR_TEXT =
  /\b(?:unchanged|omitted|truncated|as before|as.is|everything else|existing (?:content|entries|notes|sections|text))\b/i;

const looksLikePlaceholder = (line: string): boolean => PLACEHOLDER.test(withoutListMarker(line).trim());
export const saysUnchanged = (line: string): boolean =>
  line.length <= 2 * WIDTH && (SAYS_UNCHANGED.test(line) || (STANDS_FOR_TEXT.test(line) && looksLikePlaceholder(line)));
const isPlaceholder = (line: string): boolean => looksLikePlaceholder(line) || saysUnchanged(line);
const isClaim = (line: string): boolean => !line.startsWith('#') && !isPlaceholder(line);
const sizeOf = (lines: readonly string[]): number => sum(lines.map(line => line.length));

/** What a note says, without front matter, indentation or blank lines. */
export function bodyLines(text: string): string[] {
  return splitLines(text.replace(FRONT_MATTER, '')).flatMap(line => line.trim() || []);
}

export function linesNotIn(text: string, other: string): string[] {
  const known = new Set(bodyLines(other));
  return bodyLines(text).filter(line => !known.has(line));
}

export function lacksMostOf(whole: string, now: string, isElsewhere?: (line: string) => boolean): boolean {
  return sizeOf(linesNotIn(whole, now).filter(line => !isElsewhere?.(line))) > sizeOf(bodyLines(whole)) / 2;
}

/** It has nothing but headings and placeholders. */
export function isEmpty(text: string): boolean {
  return !bodyLines(text).some(isClaim);
}

export function lostEveryClaim(whole: string, now: string, hadReason: (line: string) => boolean): boolean {
  const counts = (line: string): boolean => isClaim(line) && !hadReason(line);
  const went = linesNotIn(whole, now).filter(counts);
  return went.length > 0 && went.length === bodyLines(whole).filter(counts).length;
}

/** Whether most of the note went and little came. Lines that had a reason to go count only beside a placeholder. */
export function isCut(whole: string, now: string, hadReason: (line: string) => boolean): boolean {
  const came = linesNotIn(now, whole);
  const hasPlaceholder = came.some(isPlaceholder);
  const counts = (line: string): boolean => hasPlaceholder || !hadReason(line);
  const went = linesNotIn(whole, now).filter(counts);
  const { lines, share } = hasPlaceholder ? LEAST.withPlaceholder : LEAST.plain;
  const isRewritten =
    !came.some(saysUnchanged) && sizeOf(came.filter(line => !isPlaceholder(line))) >= sizeOf(went) * MOST_NEW;
  return (
    sum(went.map(line => (hasPlaceholder ? Math.ceil(line.length / WIDTH) : 1))) >= lines &&
    sizeOf(went) > sizeOf(bodyLines(whole).filter(counts)) * share &&
    !isRewritten
  );
}

/** The whole text with all that was written since, less the placeholders, whose line numbers in `now` it gives. */
export function withTextBack(file: string, whole: string, now: string): { text: string; placeholders: number[] } {
  const frontMatter = FRONT_MATTER.exec(now)?.[0];
  const base = frontMatter === undefined ? whole : frontMatter + whole.replace(FRONT_MATTER, '');
  const old = new Set(splitLines(base));
  const isDropped = (line: string): boolean => isPlaceholder(line) && !old.has(line);
  const additions = changesBetween(file, base, now).flatMap((change): Change[] => {
    if (change.op !== 'insert' && change.op !== 'replace') return [];
    const lines = change.lines.filter(line => !isDropped(line));
    const end = lines.findLastIndex(line => line.trim() !== '') + 1;
    if (lines.every(line => line.trim() === '' || old.has(line))) return [];
    const after = change.op === 'insert' ? change.after : change.endLine;
    return [{ op: 'insert', file, after, lines: change.op === 'insert' ? lines : lines.slice(0, end) }];
  });
  const weaves = new FileWeaves({}, () => base);
  weaves.apply(weaves.reserve(additions));
  const placeholders = splitLines(now).flatMap((line, offset) => (isDropped(line) ? offset + 1 : []));
  return { text: weaves.text(file) ?? base, placeholders };
}
