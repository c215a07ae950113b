import { countedLines } from '../../memory/budget';
import { atLine, type Rule } from '../rule';

export const ADVISED_LINES = 200;

export const longInstructions: Rule = {
  id: 'long-instructions',
  severity: 'info',
  summary: `An instruction file has more than ${ADVISED_LINES} lines.`,
  aboutWholeFile: true,
  check: ({ notes }) =>
    [...notes.values()].flatMap(({ note }) => {
      if (note.role !== 'instructions' || note.entries.length === 0 || note.deferred === 'never') return [];
      const lines = countedLines(note.text);
      const firstExtra = lines[ADVISED_LINES];
      if (!firstExtra) return [];
      const message = `This file has ${lines.length} lines. All of them load, but past ${ADVISED_LINES} the agent follows them less well.`;
      return { ...atLine(note, firstExtra.line), message };
    }),
};
