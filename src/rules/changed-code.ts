import type { Anchor, Rewritten } from '../anchors/types';
import { citeCommit } from '../repo/history';
import { commitEvidence, type Claim, type Rule } from './rule';

export const changedCode: Rule<Anchor> = {
  id: 'changed-code',
  severity: 'hint',
  summary: 'The code that an entry names has been largely rewritten since the entry was written.',
  doubtsEntry: true,
  check: ({ anchors }) =>
    anchors.flatMap(anchor => (anchor.rewritten ? { ...toClaim(anchor, anchor.rewritten), subject: anchor } : [])),
};

function toClaim({ file, line, column, text }: Anchor, { left, base, latest, confirmed }: Rewritten): Claim {
  const message =
    confirmed === undefined
      ? `${text} has been largely rewritten since this was written: ${left === 0 ? 'nothing' : `${Math.round(left * 100)}%`} is left of what it was in ${citeCommit(base)}.`
      : `${text} has changed again since this was found still true on ${confirmed}.`;
  return { file, line, endLine: line, column, text, message, evidence: commitEvidence(latest) };
}
