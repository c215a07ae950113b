/** How the notes of a store lead to one another: links, bare file names and `[[names]]`. */
import path from 'node:path';
import { unescape } from 'node:querystring';
import { rememberingEach } from '../base/collections';
import { stat } from '../base/files';
import { isInside, looseName, relativePosix } from '../base/paths';
import { textField } from './metadata';
import { isMarkdown } from './note';
import { spansOf } from './places';
import type { Note, Span, Store } from './types';

export interface Pointer {
  from: Note;
  kind: 'link' | 'name' | 'wiki';
  /** Covers the target as written. */
  span: Span;
  /** Where it leads, as written but with `/`, without a `#fragment` and with `%20` read. */
  target: string;
  /** The note that it reaches, whatever the letter case or Unicode form. */
  to?: Note;
}

const WORD = /[^\s`"'“”‘’()（）[\]<>,，、;；:：|*→—]+/g;
export const HAS_SCHEME = /^[a-z][a-z\d+.-]+:/i;

export type Resolver = (from: Pick<Note, 'file'>, kind: Pointer['kind'], target: string) => Note | undefined;

export function resolverFor(store: Pick<Store, 'dir' | 'notes'>): Resolver {
  const byPath = new Map(store.notes.map(note => [looseName(note.file), note]));
  const byFileName = new Map(store.notes.map(note => [looseName(path.basename(note.file)), note]));
  const byName = new Map(store.notes.map(note => [looseName(textField(note, 'name') ?? ''), note]));
  byName.delete('');

  return (from, kind, target) => {
    if (kind === 'wiki') {
      const file = isMarkdown(target) ? target : `${target}.md`;
      const [near, fromTop] = [path.dirname(from.file), store.dir].map(dir =>
        byPath.get(looseName(path.join(dir, file))),
      );
      return byName.get(looseName(target)) ?? near ?? fromTop ?? byFileName.get(looseName(file));
    }
    const direct = byPath.get(looseName(path.resolve(path.dirname(from.file), target)));
    const named = byFileName.get(looseName(path.posix.basename(target)));
    // A mention may spell the path from anywhere above the store; a link must be exact.
    const tail = named && looseName(relativePosix(path.dirname(store.dir), named.file));
    const isMentioned =
      kind === 'name' && tail !== undefined && (!target.includes('/') || looseName(target).endsWith(tail));
    return direct ?? (isMentioned ? named : undefined);
  };
}

const candidatesIn = rememberingEach((note: Note) => spansOf(note).flatMap(candidates));

export function pointersIn(store: Pick<Store, 'dir' | 'notes'>): Pointer[] {
  const resolve = resolverFor(store);
  return store.notes.flatMap(from =>
    candidatesIn(from).map(({ kind, span, target }) => ({ from, kind, span, target, to: resolve(from, kind, target) })),
  );
}

/** The notes that the index leads to, directly or through other notes. */
export function reachableNotes(store: Store, pointers: readonly Pointer[] = pointersIn(store)): Set<Note> {
  const leads = new Map<Note, Note[]>(store.notes.map(note => [note, []]));
  for (const { from, to } of pointers) if (to) leads.get(from)?.push(to);
  const reached = new Set(store.notes.filter(note => note.role === 'index'));
  for (const note of reached) for (const next of leads.get(note) ?? []) reached.add(next);
  return reached;
}

/** Whether a link aims at a note of its own store that is not there. Links into the project are anchors instead. */
export function isDeadLink({ from, target, to }: Pointer, store: Store, checkout: string): boolean {
  const file = path.resolve(path.dirname(from.file), target);
  if (to || !isInside(store.dir, file) || stat(file) || stat(path.join(checkout, target))) return false;
  // In a note that other projects read too, a path through a folder may be one of theirs.
  return from.role === 'index' && store.scope === 'project' && !from.belongsElsewhere
    ? !stat(path.join(checkout, target.split('/')[0] ?? '')) || target.startsWith('./')
    : stat(path.dirname(file)) !== undefined;
}

/** A file name as a link's target. */
export function linkTarget(from: string, to: string): string {
  return escapedTarget(relativePosix(path.dirname(from), to));
}

export function escapedTarget(target: string): string {
  return target.replace(/[ ()<>#%]/g, char => `%${char.charCodeAt(0).toString(16).toUpperCase()}`);
}

/** The path that a link's target stands for, with `/` and without a `#fragment`. */
export function linkedPath(target: string): string {
  return percentDecoded(target.replace(/#.*/, '')).replaceAll('\\', '/');
}

/** Whether a line has the note's file name in any spelling, and not just a longer name that ends like it. */
export function namesNote(line: string, file: string): boolean {
  if (!/\.md/i.test(line)) return false;
  const name = looseName(path.basename(file));
  const leads = [line, percentDecoded(line)].flatMap(spelling => looseName(spelling).split(name).slice(0, -1));
  return leads.some(lead => !/[\p{L}\p{N}_-]/u.test(lead.slice(-1)));
}

/** A `%` that starts no escape stays as it is. */
export function percentDecoded(text: string): string {
  return text.replace(/(?:%[\da-f]{2})+/gi, escapes => unescape(escapes));
}

function candidates(span: Span): Pick<Pointer, 'kind' | 'span' | 'target'>[] {
  if (span.kind !== 'link') return mentionsIn(span);
  const target = linkedPath(span.text);
  return isMarkdown(target) && !HAS_SCHEME.test(target) ? [{ kind: 'link', span, target }] : [];
}

/** The `[[name]]` that a span is, or the Markdown files that its words name. */
export function mentionsIn(span: Span): Pick<Pointer, 'kind' | 'span' | 'target'>[] {
  if (span.kind === 'wiki') return [{ kind: 'wiki', span, target: span.text.replace(/(?:\\?\||#).*/, '').trim() }];
  if (span.kind === 'link' || span.inLink || !/\.md/i.test(span.text)) return [];
  return [...span.text.matchAll(WORD)].flatMap(({ 0: word, index }) => {
    const text = /^@?(.+?\.md)(?:$|[.!?#\P{ASCII}])/iu.exec(word)?.[1];
    if (text === undefined) return [];
    return {
      kind: 'name',
      span: { ...span, text, column: span.column + index + word.indexOf(text) },
      target: text.replaceAll('\\', '/'),
    };
  });
}
