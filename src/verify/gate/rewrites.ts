/** Fits a reader's rewrite into its note, and checks that it says nothing which the evidence does not. */
import { safeDump } from 'js-yaml';
import { findSecrets, MASK } from '../../base/secrets';
import { someOf } from '../../base/text';
import { markdownAt } from '../../memory/places';
import type { Lines, Note } from '../../memory/types';
import { findFetchAndRun } from '../../text/fetch-and-run';
import { splitOpening } from '../../text/list-markers';
import type { Statement } from '../statements';
import { Unproven } from './proofs';
import { unbacked } from './unbacked';

const FENCE = /^[\s>]*(?:```|~~~)/;
/** A rewrite may be this many characters longer than twice the old text. */
const ROOM = 400;

/** The lines that take the place of `range`, with the marker, indentation, fence or key of the old ones. */
export function fitted(note: Note, range: Lines, [first, other]: readonly Statement[], rewrite: string): string[] {
  const old = note.lines.slice(range.line - 1, range.endLine);
  const lines = rewrite.trimEnd().split(/\r\n?|\n/);
  while (lines[0]?.trim() === '') lines.shift();
  const [head = '', ...rest] = lines;
  const [oldHead = '', oldLast = ''] = [old[0], old.at(-1)];
  if (first?.line !== range.line) return lines;

  if (first.kind === 'description') {
    const value = lines.join(' ').replace(/^\s*description:/, '');
    const description = value.trim().replace(/^(["'])(.*)\1$/, '$2');
    return [safeDump({ description }, { lineWidth: -1, noCompatMode: true }).trimEnd()];
  }
  if (first.kind === 'code')
    return FENCE.test(oldHead) && !FENCE.test(head) && !other ? [oldHead, ...lines, oldLast] : lines;
  if (first.kind === 'heading')
    return /^#/.test(head) || other ? lines : [(/^#+ /.exec(oldHead)?.[0] ?? '') + head, ...rest];
  if (first.kind === 'row') return asRows(oldHead, lines);

  const [was, given] = [splitOpening(oldHead), splitOpening(head)];
  // Several entries may become a paragraph. One entry keeps its place in its list.
  const marker = was.marker && (given.marker || !other) ? was.marker : given.marker;
  const added = given.marker ? '' : ' '.repeat(marker.length);
  const indented = rest.map(line => {
    if (line.trim() === '') return was.indent.trimEnd();
    return (
      was.indent + (/^\s/.test(line) ? '' : added) + line.slice(line.startsWith(given.indent) ? given.indent.length : 0)
    );
  });
  return [was.indent + marker + given.rest, ...indented];
}

function asRows(oldHead: string, lines: readonly string[]): string[] {
  const hasEdges = oldHead.trim().startsWith('|');
  return lines.map(line =>
    hasEdges && line.includes('|') && !line.trim().startsWith('|') ? `| ${line.trim()} |` : line,
  );
}

/** Throws unless the lines are fit to be proposed. `evidence` is all that the verdict's citations show. */
export async function checkRewrite(
  note: Note,
  range: Lines,
  lines: readonly string[],
  evidence: string,
): Promise<void> {
  const [old, text] = [markdownAt(note, range), lines.join('\n')];
  const count = (pattern: RegExp, within: string): number => within.match(pattern)?.length ?? 0;
  if (text.trim() === old.trim()) throw new Unproven('The rewrite is the entry as it stands.');
  if (text.length > 2 * old.length + ROOM) throw new Unproven('The rewrite is far longer than the entry.');
  if (text.includes(MASK) || (await findSecrets(text)).length > 0) throw new Unproven('The rewrite holds a secret.');
  // A person reviews what they can see, and an import would load another file.
  const unseen = /<!--|(?<![\w`])@[\w~./]|(?![\n\t\u200d])[\p{Cc}\p{Cf}]/gu;
  if (count(unseen, text) > count(unseen, old))
    throw new Unproven('The rewrite adds a comment, an import or an invisible character.');
  // A planted comment can be cited like any other line.
  const address = /\bhttps?:\/\/(?!localhost|127\.)/g;
  if (count(address, text) > count(address, old) || (findFetchAndRun(text) && !findFetchAndRun(old)))
    throw new Unproven('The rewrite adds a web address, or a command that fetches and runs something.');
  if (count(/^[ \t]*(?:```|~~~)/gm, text) % 2 === 1) throw new Unproven('The rewrite leaves a code block open.');
  const invented = unbacked(note, range, text, `${old}\n${evidence}`);
  if (invented.length > 0)
    throw new Unproven(`The rewrite brings in ${someOf(invented)}, which neither the entry nor its evidence has.`);
}
