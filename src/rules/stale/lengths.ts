/** Entries that hold a file and its length as it was then, or a line of it that lies past its end today. */
import { revisit } from '../../anchors/past/then-and-now';
import { uniqueBy } from '../../base/collections';
import { relativePosix } from '../../base/paths';
import { splitLines } from '../../base/text';
import { placeKey } from '../../memory/places';
import { citeCommit } from '../../repo/history';
import { baseName } from '../../repo/path-set';
import { commitEvidence } from '../rule';
import type { Outdated } from './outdated';
import { lineAt, type ValueSearch } from './search';

/** A smaller number may equal a file's length by chance. */
const FEWEST_LINES = 50;
/** A length is given to say how large a file is, and a small change leaves that true. */
const TOLERANCE = 0.1;
const REACH = 40;
/** Lines are counted before the note is committed, and the file may have changed in between. */
const VERSIONS_TRIED = 3;
const CITES_LINE = /\b(?:lines? |L)$/i;

export async function findOldLengths(search: ValueSearch): Promise<Outdated[]> {
  const { tree, anchors, writtenAt } = search;
  const { history, project } = search.repo;
  const questions = anchors.flatMap(anchor => {
    const { kind, state, target, file, line, column, text } = anchor;
    const end = column - 1 + text.length;
    const rest = kind === 'path' && state === 'live' ? lineAt(search, anchor).slice(end, end + REACH) : '';
    const numbers = [...rest.matchAll(/(?<![\d:#/.,-])\d{2,6}(?![\d/]|[.,]\d)/g)]
      .filter(([number]) => Number(number) >= FEWEST_LINES)
      .map(({ 0: number, index }) => ({
        at: { file, line, column: end + 1 + index, text: number },
        value: Number(number),
        isCited: CITES_LINE.test(rest.slice(0, index)),
      }));
    if (!target || numbers.length === 0) return [];
    const changes = history.changesOf(relativePosix(project.checkout, target.file));
    const earlier = changes.filter(({ commit, after }) => after && !history.isAfter(commit, writtenAt(anchor)));
    return earlier.slice(0, VERSIONS_TRIED).map(then => ({ then, subject: '', numbers }));
  });
  const lengths = await revisit(tree, 'lengths', questions, (before, now) => ({
    was: splitLines(before).length,
    is: splitLines(now).length,
  }));
  const found = [...lengths].flatMap(([{ then, numbers }, { was, is }]): Outdated | [] => {
    // Some count the empty line after the last line end.
    const length = numbers.find(({ value, isCited }) => !isCited && (value === was || value === was + 1));
    const { at } = length ?? numbers.find(({ value, isCited }) => isCited && value > is && value <= was) ?? {};
    if (!at || Math.abs(is - was) <= was * TOLERANCE) return [];
    const { path } = then;
    return {
      rule: 'stale-value',
      ...at,
      subject: `the length of ${baseName(path)}`,
      fact: `${path} had ${was} lines in ${citeCommit(then.commit)}, and has ${is}.`,
      evidence: commitEvidence(history.changesOf(path)[0]?.commit),
      premises: [{ path, text: tree.text(path) }],
      heedsDenial: false,
      // It changes with most commits to the file.
      onRequest: true,
      rewrites: length && [{ ...at, replacement: String(is) }],
      cause: path,
    };
  });
  return uniqueBy(found, placeKey);
}
