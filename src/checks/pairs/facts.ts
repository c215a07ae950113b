/** The entries that are worth comparing, each with where it stands. */
import { posix } from 'node:path';
import type { Entry, Memory, Note } from '../../memory/types';
import type { Placed } from './standing';
import { reader, type Reader, type Statement } from './statement';
import { NEGATIVE_HEADING } from './vocabulary';

export interface Fact extends Placed {
  /** Its place among all facts. */
  position: number;
  statement: Statement;
  /** The headings and list items above it, outermost first. */
  context: Statement[];
  /** Under a heading such as "Don't", where it means the opposite of what it says. */
  inverted: boolean;
  /** For an index line, the note that it leads to. */
  target?: Note;
}

/** Longer entries are pasted output, not claims. */
const LONGEST_ENTRY = 4000;

export function factsOf({ stores }: Memory): Fact[] {
  const read = reader();
  const headings = new Map<string, Statement>();
  const readHeading: Reader = text => {
    const statement = headings.get(text) ?? read(text);
    headings.set(text, statement);
    return statement;
  };
  const facts = stores.flatMap(store => {
    const byName = new Map(store.notes.map(note => [posix.basename(note.file.replaceAll('\\', '/')), note]));
    return store.notes.flatMap(note => {
      const byLine = new Map<number, Fact>();
      for (const entry of note.entries) {
        if (entry.kind === 'code' || entry.text.length > LONGEST_ENTRY) continue;
        const parent = byLine.get(entry.parentLine ?? 0);
        const context = parent ? [...parent.context, parent.statement] : entry.headings.map(readHeading);
        const target = note.role === 'index' ? linkedNote(entry, byName) : undefined;
        const inverted = NEGATIVE_HEADING.test(context.at(-1)?.text ?? '');
        byLine.set(entry.line, {
          entry,
          note,
          store,
          position: 0,
          statement: read(claimOf(entry)),
          context,
          inverted,
          target,
        });
      }
      return [...byLine.values()].filter(({ statement }) => statement.terms.size > 0);
    });
  });
  facts.forEach((fact, position) => (fact.position = position));
  return facts;
}

function linkedNote({ spans }: Entry, byName: ReadonlyMap<string, Note>): Note | undefined {
  const link = spans.find(({ kind }) => kind === 'link');
  return link && byName.get(posix.basename(link.text.replace(/#.*/, '').replaceAll('%20', ' ')));
}

const FIELD_LABEL = /^(?:why|how to apply|rule|note|fact|tip|critical|important|warning|todo)\s?:\s*/i;

/** An entry's words without those that claim nothing: a label, cross-references, and what is struck through. */
function claimOf({ text, spans }: Entry): string {
  let claim = text.replace(FIELD_LABEL, '');
  for (const span of spans) {
    if (span.struck || span.kind === 'wiki') claim = claim.replace(span.text.trim(), ' ');
  }
  return claim;
}
