/** What may be typed next in a note: a `[[name]]`, a link to a note, or a path of the project. */
import path from 'node:path';
import { uniqueBy } from '../base/collections';
import { looseName } from '../base/paths';
import { textField } from '../memory/metadata';
import { linkTarget } from '../memory/pointers';
import type { Memory, Note } from '../memory/types';
import type { PathSet } from '../repo/path-set';

export interface Completions {
  /** How many characters before the cursor an item replaces. */
  replaces: number;
  items: { text: string; kind: 'name' | 'note' | 'file' | 'folder'; detail?: string }[];
}

const MOST_ITEMS = 200;
const LOOK_BACK = 300;

/** `before` is the line up to the cursor, and `files` is `Repo.files`. */
export function completionsFor({ stores }: Memory, files: PathSet, file: string, before: string): Completions {
  const siblings = stores.find(({ notes }) => notes.some(note => note.file === file))?.notes ?? [];
  const others = siblings.filter(note => note.file !== file && note.role === 'topic');
  const recent = before.slice(-LOOK_BACK);
  const offer = (typed: string, items: Completions['items']): Completions => ({
    replaces: typed.length,
    items: items.filter(({ text }) => looseName(text).includes(looseName(typed))).slice(0, MOST_ITEMS),
  });

  const notesAs = (kind: 'name' | 'note', textOf: (note: Note) => string): Completions['items'] =>
    others.map(note => ({ text: textOf(note), kind, detail: textField(note, 'description') }));
  const nameOf = (note: Note): string => textField(note, 'name') ?? path.basename(note.file, '.md');
  const linkTo = (note: Note): string => linkTarget(file, note.file);

  const name = /\[\[([^[\]]*)$/.exec(recent)?.[1];
  if (name !== undefined) return offer(name, notesAs('name', nameOf));
  const link = /\]\(([^\s()]*)$/.exec(recent)?.[1];
  if (link !== undefined) return offer(link, notesAs('note', linkTo));
  const isInCode = before.split('`').length % 2 === 0;
  const typed = recent.split(/[\s`("']/).at(-1) ?? '';
  return offer(typed, isInCode || typed.includes('/') ? pathsFor(files, typed) : []);
}

/** What is in the folder typed so far, then files anywhere whose names start with it. */
function pathsFor({ paths }: PathSet, typed: string): Completions['items'] {
  const wanted = looseName(typed);
  const inFolder = paths
    .filter(each => looseName(each).startsWith(wanted))
    .map(each => {
      const slash = each.indexOf('/', typed.length);
      return slash < 0 ? each : each.slice(0, slash + 1);
    });
  const byName = typed.length < 2 ? [] : paths.filter(each => looseName(each).includes(`/${wanted}`));
  return uniqueBy([...inFolder, ...byName], String).map(text => ({
    text,
    kind: text.endsWith('/') ? 'folder' : 'file',
  }));
}
