/** For planners that change a few words in place. */
import { excerpt } from '../../base/text';
import type { Finding } from '../../checks/rule';
import type { Change, Choice, Retirement } from '../../edits/draft';
import { placeKey } from '../../memory/places';
import type { Note } from '../../memory/types';
import { rewrite } from './changes';

type Position = Pick<Finding, 'file' | 'line' | 'column'>;
type Rewrite = Pick<Finding, 'line' | 'column' | 'text' | 'replacement'>;

/** Those of the snapshot's `subjects` that `rule` flagged among these findings, each with its finding. */
export function withSubjects<Subject extends Position>(
  findings: readonly Finding[],
  rule: string,
  subjects: readonly Subject[],
): (Subject & { finding: Finding })[] {
  const ofRule = findings.filter(finding => finding.rule === rule && finding.related.length === 0);
  const flagged = new Map(ofRule.map(finding => [placeKey(finding), finding]));
  return subjects.flatMap(subject => {
    const finding = flagged.get(placeKey(subject));
    return finding ? [{ ...subject, finding }] : [];
  });
}

export function rewriteWords(note: Note, rewrites: readonly Rewrite[]): Change[] {
  return rewrite(
    note,
    rewrites.map(({ line, column, text, replacement = text }) => ({
      line,
      column,
      length: text.length,
      text: replacement,
    })),
  );
}

/** Where the words open a later item of a list with commas, the rest reads well without that item. */
export function withoutListItem({ file, lines }: Note, { line, column, text }: Rewrite, retire: Retirement): Choice[] {
  const source = lines[line - 1] ?? '';
  const head = /^(.*), `?$/.exec(source.slice(0, column - 1))?.[1];
  const after = source.slice(column - 1 + text.length);
  const tail = /^`?(?: \p{Ll}+)?(?: \([^()]*\))?((?:,(?! and| or).*|\.)?)$/u.exec(after)?.[1];
  if (head === undefined || tail === undefined) return [];
  const change: Change = { op: 'replace', file, line, endLine: line, lines: [head + tail], retire };
  return [{ id: 'drop', label: `Remove only "${excerpt(text, 50)}"`, changes: [change] }];
}
