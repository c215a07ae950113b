import { subjectInWords } from '../../guards/guard';
import { citeCommit } from '../../repo/history';
import { misplacedIn, type Misplaced } from '../lifecycle/misplaced';
import { atLine, commitEvidence, type Claim, type Rule } from '../rule';

export const misplacedRule: Rule = {
  id: 'misplaced-rule',
  severity: 'hint',
  summary: 'An instruction belongs in a hook, a skill or a rule with paths, or its one occasion has come.',
  check: snapshot =>
    [...snapshot.notes.values()]
      .flatMap(({ store, note }) => misplacedIn(snapshot, store, note))
      .map(misplaced => ({ ...atLine(misplaced.note, misplaced.at.line), ...advice(misplaced) })),
};

function advice(misplaced: Misplaced): Pick<Claim, 'message' | 'severity' | 'evidence'> {
  switch (misplaced.home) {
    case 'hook':
      return {
        message: `The agent may overlook a note. A guard would stop ${misplaced.bans.map(subjectInWords).join(' and ')} every time.`,
      };
    case 'skill':
      return { message: 'This recipe is loaded in every session. As a skill, it would load when it is needed.' };
    case 'paths':
      return {
        message: `This matters only for ${misplaced.globs.join(', ')}. A rule with paths would load just then.`,
      };
    case 'archive': {
      const { path, commit } = misplaced;
      return {
        message: `This was meant for the next change to ${path}, which has been made (${citeCommit(commit)}).`,
        severity: 'info',
        evidence: commitEvidence(commit),
      };
    }
  }
}
