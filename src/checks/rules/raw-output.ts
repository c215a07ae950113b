import { rawOutputIn } from '../lifecycle/raw-output';
import { atLine, type Rule } from '../rule';

export const rawOutput: Rule = {
  id: 'raw-output',
  severity: 'info',
  summary: 'A log or a stack trace was pasted into a note.',
  check: ({ notes }) =>
    [...notes.values()].flatMap(({ note }) =>
      rawOutputIn(note).map(({ line, endLine }) => ({
        ...atLine(note, line),
        endLine,
        message: `These ${endLine - line + 1} lines are raw output. The error and its cause are enough to remember.`,
      })),
    ),
};
