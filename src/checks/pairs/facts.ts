/** The entries that are worth comparing, each with where it stands. */
import { basename } from 'node:path';
import { groupBy } from '../../base/collections';
import { looseName } from '../../base/paths';
import { isLeadIn } from '../../memory/kinds';
import { linkedPath } from '../../memory/pointers';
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

/** The editor compares all entries again when one note changes. */
const statements = new WeakMap<Entry, Statement>();

export function factsOf({ stores }: Memory): Fact[] {
  const read = reader();
  const facts: Fact[] = [];
  for (const store of stores) {
    const byName = new Map(store.notes.map(note => [looseName(basename(note.file)), note]));
    for (const note of store.notes) {
      const formFields = formFieldsOf(note);
      const settingOf = settingsIn(note, read);
      const byLine = new Map<number, Fact>();
      for (const entry of note.entries) {
        if (entry.kind === 'code' || entry.text.length > LONGEST_ENTRY) continue;
        const parent = byLine.get(entry.parentLine ?? 0);
        const setting = settingOf(entry);
        const target = mayLeadToNote(note, entry) ? linkedNote(entry, byName) : undefined;
        const statement = statements.get(entry) ?? read(claimOf(entry));
        statements.set(entry, statement);
        const fact: Fact = {
          entry,
          note,
          store,
          position: facts.length,
          statement,
          context: parent ? [...parent.context, parent.statement] : setting.context,
          inverted: parent ? isLeadIn(parent.entry) && NEGATIVE_HEADING.test(parent.entry.text) : setting.inverted,
          planned: setting.planned || PLAN_LABEL.test(entry.text),
          templated: formFields.size > 0 && formFields.has(fieldOf(entry)),
          target,
          hook: target && read(hookOf(entry)),
        };
        byLine.set(entry.line, fact);
        if (fact.statement.terms.size > 0) facts.push(fact);
      }
    }
  }
  return facts;
}

type Setting = Pick<Fact, 'context' | 'inverted' | 'planned'>;

/** What an entry takes from its headings, worked out once for each section. */
function settingsIn(note: Note, read: Reader): (entry: Entry) => Setting {
  const known = new Map<string, Setting>();
  return entry => {
    const key = entry.headings.join('\n');
    const setting = known.get(key) ?? {
      context: scopingHeadings(entry, note).map(heading => read(heading)),
      inverted: NEGATIVE_HEADING.test(entry.headings.at(-1) ?? ''),
      planned: entry.headings.some(heading => PLAN_HEADING.test(heading)),
    };
    known.set(key, setting);
    return setting;
  };
}

/** A form has a field that recurs under many headings, or several fields that recur. */
function formFieldsOf({ entries }: Note): Set<string | undefined> {
  const recurring = [...groupBy(entries, fieldOf)].filter(
    ([field, uses]) => field !== undefined && uses.length >= TEMPLATE_REPEATS,
  );
  const isSpread = (uses: Entry[]): boolean =>
    new Set(uses.map(({ headings }) => headings.at(-1))).size >= TEMPLATE_REPEATS;
  return new Set(recurring.filter(([, uses]) => recurring.length > 1 || isSpread(uses)).map(([field]) => field));
}

function fieldOf({ text }: Entry): string | undefined {
  return FIELD_LABEL.test(text) ? undefined : /^[\p{L} /()]{2,20}(?=: | \| )/u.exec(text)?.[0];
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

/** An index line stays one when it is moved to a note of its own, as when the index is full. */
function mayLeadToNote({ role }: Note, { kind, spans }: Entry): boolean {
  return role === 'index' || (role === 'topic' && kind === 'item' && spans[0]?.inLink === true);
}

/** The note of its first link or else, as in "billing.md — …" and "[[billing]] — …", the one that it opens with. */
function linkedNote({ spans, text }: Entry, byName: ReadonlyMap<string, Note>): Note | undefined {
  const link = spans.find(({ kind }) => kind === 'link');
  const opening = spans[0]?.kind === 'wiki' ? `${spans[0].text}.md` : /^\S{1,200}\.md\b/i.exec(text)?.[0];
  const name = link ? linkedPath(link.text) : opening;
  return name === undefined ? undefined : byName.get(looseName(basename(name)));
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
