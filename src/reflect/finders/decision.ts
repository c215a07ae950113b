/** Decisions with their reason. Without one, the code already says all that a note could. */
import { newLesson, type Finder } from '../candidate';
import { lessonOf, quotesOf } from '../wording';
import { outdatedBy } from './changed-preference';

export const decision: Finder = ({ snapshot, groups }) =>
  groups
    .filter(group => group.kind === 'decision' && group.reason !== undefined)
    .filter(group => outdatedBy(snapshot, group).length === 0)
    .map(group => {
      const lesson = lessonOf(group, 'project', 'Build on this decision, and ask before going against it.');
      const why = 'You gave the reason for this decision, and the code alone will not show it.';
      return newLesson('decision', 'Record a decision', lesson, why, quotesOf(group));
    });
