/** A code block is one entry with one verdict, but a reader may mend its lines one by one. */
import { groupBy } from '../../base/collections';
import { overlap } from '../../memory/places';
import type { Lines, Note } from '../../memory/types';
import type { Said } from '../reply';
import type { Statement } from '../statements';

export interface InBlock {
  note: Note;
  block: Statement;
}

const linesOf = ({ line, endLine = line }: Said): Lines => ({ line, endLine });

/** Whether its rewrite, if it has one, is of its own lines and not of the whole block. */
export function isOfSomeLines({ endLine, rewrite = '' }: Said): boolean {
  return !/^\s*(?:```|~~~)/.test(rewrite) && (endLine !== undefined || !rewrite.trim().includes('\n'));
}

/** The repairs within one block become one verdict, which says that the block's other lines stay. */
export function joinedByBlock(verdicts: readonly Said[], blockOf: (said: Said) => InBlock | undefined): Said[] {
  const groups = groupBy(verdicts, said => (isOfSomeLines(said) && blockOf(said)?.block) || said);
  return [...groups.values()].flatMap(group => {
    const latest = group.filter((said, at) => !group.slice(at + 1).some(next => overlap(linesOf(said), linesOf(next))));
    const repairs = latest.filter(({ verdict }) => verdict === 'false' || verdict === 'spent');
    const [first, other] = repairs.sort((a, b) => a.line - b.line);
    const lines = first && blockOf(first)?.note.lines;
    if (!first || !other || !lines) return first ? [first] : group;
    const rewrite = repairs.flatMap((said, at) => [
      ...(said.rewrite?.trim() ? [said.rewrite.trimEnd()] : []),
      ...lines.slice(linesOf(said).endLine, (repairs[at + 1]?.line ?? 1) - 1),
    ]);
    return {
      ...first,
      endLine: linesOf(repairs.at(-1) ?? first).endLine,
      verdict: repairs.some(({ verdict }) => verdict === 'false') ? 'false' : 'spent',
      why: repairs.map(({ why }) => why).join(' '),
      evidence: repairs.flatMap(({ evidence }) => evidence),
      rewrite: rewrite.join('\n'),
    };
  });
}
