import { uniqueBy } from '../../base/collections';
import { entryAt } from '../../memory/metadata';
import type { Note } from '../../memory/types';
import { signsIn } from '../lifecycle/injection';
import { declared, type Provenance } from '../lifecycle/provenance';
import { atLine, type Claim, type Rule } from '../rule';

export const untrustedSource: Rule = {
  id: 'untrusted-source',
  severity: 'warning',
  summary: 'Text came from a web page, an issue or a dependency, hides characters, or says to fetch and run something.',
  check: ({ notes, lifecycle }) =>
    [...notes.values()].flatMap(({ note }) => {
      const outside = lifecycle.fromOutside(note).map(provenance => fromTranscript(note, provenance));
      const claims = [...fromText(note), ...outside, ...fromMetadata(note)];
      const surestFirst = claims.sort((a, b) => Number(a.severity === 'hint') - Number(b.severity === 'hint'));
      return uniqueBy(surestFirst, ({ line }) => entryAt(note, line) ?? line);
    }),
};

function fromText(note: Note): Claim[] {
  return signsIn(note).map(({ line, column, text, what, certain }) => ({
    file: note.file,
    line,
    endLine: line,
    column,
    text,
    message: `This line ${what}.`,
    severity: certain ? 'warning' : 'hint',
  }));
}

function fromTranscript(note: Note, { line = 1, origin = 'outside', quote = '', session }: Provenance): Claim {
  return {
    ...atLine(note, line),
    message: `This came from ${origin}, not from you, and the agent will take it as its own knowledge.`,
    evidence: [{ quote, session }],
  };
}

function fromMetadata(note: Note): Claim[] {
  const { source, origin } = declared(note) ?? {};
  if (source !== 'tool') return [];
  const line = note.lines.findIndex(text => /\bsource["']?:/.test(text)) + 1 || 1;
  const message = `By its own front matter, this note came from ${origin ?? 'the output of a tool'}.`;
  // A tool may be the project's own test run.
  return [{ ...atLine(note, line), message, severity: origin === undefined ? 'hint' : 'warning' }];
}
