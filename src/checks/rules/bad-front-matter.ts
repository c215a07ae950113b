import { atLine, type Rule } from '../rule';

export const badFrontMatter: Rule = {
  id: 'bad-front-matter',
  severity: 'warning',
  summary: 'The agent cannot read the front matter as it was meant. Having none is fine.',
  check: ({ notes }) =>
    [...notes.values()].flatMap(({ note }) => {
      const fault = note.frontMatter?.fault;
      // In a rule, what matters is whether the scope survives, and dead-rule says that.
      if (!fault || (note.role === 'rule' && /^(paths|globs):/m.test(note.text))) return [];
      return {
        ...atLine(note, fault.line),
        message: `The agent misreads this front matter. ${fault.reason}`,
        ...(fault.kind === 'misplaced' && { severity: 'hint' as const }),
      };
    }),
};
