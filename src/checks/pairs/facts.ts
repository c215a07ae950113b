/** The entries that are worth comparing, each with where it stands. */
import { posix } from 'node:path';
import { groupBy } from '../../base/collections';
import type { Entry, Memory, Note } from '../../memory/types';
import type { Placed } from './standing';
import { reader, type Reader, type Statement } from './statement';
import { NEGATIVE_HEADING, PLAN_HEADING, PLAN_LABEL } from './vocabulary';

export interface Fact extends Placed {
  /** Its place among all facts. */
  position: number;
  statement: Statement;
  /** The headings and list items above it, outermost first. */
  context: Statement[];
  /** Under a heading such as "Don't", where it means the opposite of what it says. */
  inverted: boolean;
  /** It stands among ideas or plans, and says what might be. */
  planned: boolean;
  /** A field of a form that its note fills in again and again ("Effort: low"), so about the heading above it. */
  templated: boolean;
  /** For an index line, the note that it leads to. */
  target?: Note;
  /** For an index line, what it says after the link. */
  hook?: Statement;
}

/** Longer entries are pasted output, not claims. */
const LONGEST_ENTRY = 4000;
const TEMPLATE_REPEATS = 3;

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
      const fields = groupBy(note.entries, fieldOf);
      const byLine = new Map<number, Fact>();
      for (const entry of note.entries) {
        if (entry.kind === 'code' || entry.text.length > LONGEST_ENTRY) continue;
        const parent = byLine.get(entry.parentLine ?? 0);
        const context = parent ? [...parent.context, parent.statement] : scopingHeadings(entry, note).map(readHeading);
        const target = note.role === 'index' ? linkedNote(entry, byName) : undefined;
        const field = fieldOf(entry);
        const templated = field !== undefined && (fields.get(field)?.length ?? 0) >= TEMPLATE_REPEATS;
        const inverted = NEGATIVE_HEADING.test(context.at(-1)?.text ?? '');
        byLine.set(entry.line, {
          entry,
          note,
          store,
          position: 0,
          statement: read(claimOf(entry)),
          context,
          inverted,
          templated,
          planned: PLAN_LABEL.test(entry.text) || entry.headings.some(heading => PLAN_HEADING.test(heading)),
          target,
          hook: target && read(hookOf(entry)),
        });
      }
      return [...byLine.values()].filter(({ statement }) => statement.terms.size > 0);
    });
  });
  facts.forEach((fact, position) => (fact.position = position));
  return facts;
}

function fieldOf({ text }: Entry): string | undefined {
  return FIELD_LABEL.test(text) ? undefined : /^[\p{L} /]{2,20}(?=: | \| )/u.exec(text)?.[0];
}

/** The title of an index or of instructions names the file, not what its entries are about. */
function scopingHeadings({ headings }: Entry, { role, sections }: Note): string[] {
  const [first, second] = sections;
  const isTitled = role !== 'topic' && first?.level === 1 && second?.level !== 1 && first.title === headings[0];
  return isTitled ? headings.slice(1) : headings;
}

function hookOf({ text, spans }: Entry): string {
  const label = spans.find(({ kind }) => kind === 'link')?.label ?? '';
  return text.startsWith(label) ? text.slice(label.length) : text;
}

function linkedNote({ spans }: Entry, byName: ReadonlyMap<string, Note>): Note | undefined {
  const link = spans.find(({ kind }) => kind === 'link');
  return link && byName.get(posix.basename(link.text.replace(/#.*/, '').replaceAll('%20', ' ')));
}

const FIELD_LABEL = /^(?:why|how to apply|rule|note|fact|tip|critical|important|warning|todo|bug|fix)\s?:\s*/i;

/** An entry's words without those that claim nothing: a label, cross-references, and what is struck through. */
function claimOf({ text, spans }: Entry): string {
  let claim = text.replace(FIELD_LABEL, '');
  for (const span of spans) {
    if (span.struck || span.kind === 'wiki') claim = claim.replace(span.text.trim(), ' ');
  }
  return claim;
}
