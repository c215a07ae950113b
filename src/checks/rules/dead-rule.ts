import { citeCommit } from '../../repo/history';
import type { Note } from '../../memory/types';
import { commitEvidence, type Claim, type Rule } from '../rule';
import { lineWith, scopeFaults, type ScopeFault } from '../scope/faults';
import type { DeadGlob } from '../scope/gather';
import { noteAt } from '../snapshot';

export const deadRule: Rule = {
  id: 'dead-rule',
  severity: 'warning',
  summary: "A rule's paths: matches no file, or is written so that the agent misreads it.",
  check(snapshot) {
    const rules = [...snapshot.notes.values()].map(({ note }) => note).filter(note => note.role === 'rule');
    return [
      ...rules.flatMap(note => scopeFaults(note).map(fault => toClaim(note, fault))),
      ...snapshot.deadGlobs.map(dead => deadGlobClaim(noteAt(snapshot, dead).note, dead)),
    ];
  },
};

function toClaim({ file, lines }: Note, { line, text, message }: ScopeFault): Claim {
  const source = lines[line - 1] ?? '';
  const column = Math.max(0, source.indexOf(text)) + 1;
  return { file, line, endLine: line, column, text, message, evidence: [{ quote: source.trim(), file, line }] };
}

function deadGlobClaim(note: Note, { glob, isLast, commit, movedTo }: DeadGlob): Claim {
  const fate = movedTo === undefined ? 'The last match went' : `Its files moved to ${movedTo}`;
  const past = commit ? ` ${fate} in ${citeCommit(commit)}.` : '';
  const message = `${glob} matches no file${isLast ? ', so this rule never loads' : ''}.${past}`;
  return {
    ...toClaim(note, { line: lineWith(note, glob), text: glob, message }),
    // Beside globs that work, one for files that may come later does no harm.
    severity: isLast || movedTo !== undefined ? undefined : 'hint',
    replacement: movedTo,
    ...(commit && { evidence: commitEvidence(commit) }),
  };
}
