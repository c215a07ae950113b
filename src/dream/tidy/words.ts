/** For planners that change a few words in place. */
import type { Finding } from '../../checks/rule';
import type { Change } from '../../edits/draft';
import { placeKey } from '../../memory/places';
import type { Note } from '../../memory/types';
import { rewrite, type TextEdit } from './changes';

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

export function toTextEdit({ line, column, text, replacement = text }: Rewrite): TextEdit {
  return { line, column, length: text.length, text: replacement };
}

export function rewriteWords(note: Note, rewrites: readonly Rewrite[]): Change[] {
  return rewrite(note, rewrites.map(toTextEdit));
}
