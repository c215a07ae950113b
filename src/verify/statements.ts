/** The parts of a note that can have a verdict: its entries, its headings and its description. */
import { rememberingEach } from '../base/collections';
import { sha256 } from '../base/hash';
import { relativePosix } from '../base/paths';
import { textField } from '../memory/metadata';
import { isMarkup } from '../memory/setting';
import type { Entry, Lines, Note, Place, Store } from '../memory/types';

export interface Statement extends Place {
  /** The same while its words, its heading and its note's name are, on whatever line it stands. */
  key: string;
  kind: Entry['kind'] | 'heading' | 'description';
  text: string;
  entry?: Entry;
}

type Parsed = Pick<Note, 'file' | 'lines' | 'frontMatter' | 'entries' | 'sections'>;

/** In characters. A longer entry is pasted output, and would fill a request by itself. */
const LONGEST_ENTRY = 12_000;

/** By a note's entries, which stay the same objects while its text does. */
const known = rememberingEach<Entry[], Map<string, Statement[]>>(() => new Map());

/** In the order of their lines. */
export function statementsOf({ store, note }: { store: Store; note: Parsed }): Statement[] {
  const name = [store.kind, store.scope, store.subagent, relativePosix(store.dir, note.file)].join('\n');
  const statements = known(note.entries).get(name) ?? read(name, note);
  known(note.entries).set(name, statements);
  return statements;
}

/** A heading or a description may get a verdict, but does not wait for one. */
export function needsVerdict({ entry }: Statement): boolean {
  return entry !== undefined && !isMarkup(entry) && entry.text.length <= LONGEST_ENTRY;
}

function read(name: string, note: Parsed): Statement[] {
  const { file, sections, entries } = note;
  const parts: Omit<Statement, 'key' | 'file'>[] = [
    ...descriptionOf(note),
    ...sections.map(({ line, title }) => ({ line, endLine: line, kind: 'heading' as const, text: title })),
    ...entries.map(entry => ({ line: entry.line, endLine: entry.endLine, kind: entry.kind, text: entry.text, entry })),
  ];
  const twins = new Map<string, number>();
  return parts
    .sort((a, b) => a.line - b.line)
    .map(part => {
      const { headings = [], spans = [] } = part.entry ?? {};
      const unseen = spans.filter(({ kind, struck }) => kind === 'link' || struck).map(({ text }) => text);
      const words = JSON.stringify([name, part.kind, headings.at(-1), part.text, unseen]);
      twins.set(words, (twins.get(words) ?? 0) + 1);
      return { ...part, file, key: sha256(`${words} ${twins.get(words) ?? 0}`).slice(0, 16) };
    });
}

function descriptionOf(note: Parsed): (Lines & Pick<Statement, 'kind' | 'text'>)[] {
  const { frontMatter, lines } = note;
  const text = textField(note, 'description');
  const line = lines.slice(0, frontMatter?.endLine ?? 0).findIndex(source => source.startsWith('description:')) + 1;
  if (text === undefined || line === 0 || frontMatter?.fault) return [];
  let endLine = line;
  while (/^\s+\S/.test(lines[endLine] ?? '')) endLine++;
  return [{ line, endLine, kind: 'description', text }];
}
