import type { Rule } from '../rule';

export const secret: Rule = {
  id: 'secret',
  severity: 'error',
  summary: 'A credential stands in memory, which is sent to the model and may be committed.',
  // `checkProject` masks the text, as it does in the findings of every rule.
  check: ({ secrets }) =>
    secrets.found.map(({ file, line, endLine, column, kind, value }) => ({
      file,
      line,
      endLine,
      column,
      text: value.split('\n', 1)[0] ?? '',
      message: `This looks like a credential (${kind}). Remove it and revoke it: the agent sends its memory to the model.`,
    })),
};
