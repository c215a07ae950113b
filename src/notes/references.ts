/** Every way in which a note can name a file, and how to spell it once either of the two has moved. */
import path from 'node:path';
import { groupBy } from '../base/collections';
import { realTarget, stat } from '../base/files';
import { isInside, isNetworkPath, looseName, relativePosix } from '../base/paths';
import { importsOf } from '../memory/imports';
import { WIKI_LINK } from '../memory/parse/spans';
import { holds, spansOf, startsWithin } from '../memory/places';
import {
  escapedTarget,
  HAS_SCHEME,
  linkedPath,
  linkTarget,
  mentionsIn,
  resolverFor,
  type Resolver,
} from '../memory/pointers';
import type { Note, Span, Store } from '../memory/types';
import type { Project } from '../project/project';
import type { Rewording } from '../repairs/changes';

/** A path is written as `prefix`, and then the way from `dir`; without one, from the note's own folder. */
interface Base {
  prefix: string;
  dir?: string;
}

export interface Reference {
  from: Note;
  kind: 'link' | 'import' | 'name' | 'wiki';
  span: Span;
  /** As a path or a name, without fragment, alias or escapes. */
  target: string;
  /** The file that a relative path counts from. */
  origin: string;
  /** Where it leads today. */
  file: string;
  base: Base;
}

type Mention = Pick<Reference, 'kind' | 'span' | 'target'>;

const IMAGE = /(?<=!\[[^\]]{0,500}\]\()[^\s()<>]+|(?<=!\[[^\]]{0,500}\]\(<)[^<>]+/g;

/** `stores` are where a mere name is looked up, in this order. What leads nowhere is left out. */
export function referenceFinder(project: Project, stores: readonly Store[]): (from: Note) => Reference[] {
  const { checkout, surroundings } = project;
  const resolvers = stores.map(store => ({ store, resolve: resolverFor(store) }));

  const locate = (found: Omit<Reference, 'origin' | 'file' | 'base'>): Reference[] => {
    const { from, kind, target } = found;
    // The agent counts an import from where a symlink leads.
    const origin = kind === 'import' && !areSiblings(from.file, from.realFile) ? from.realFile : from.file;
    const [prefix = ''] = /^(?:[~.]?\/)?/.exec(target) ?? [];
    const dirs = { '~/': [surroundings.home], '/': [path.resolve('/'), checkout] }[prefix] ?? [undefined, checkout];
    const exact = (kind === 'wiki' ? [] : dirs)
      .map(dir => ({
        file: path.join(dir ?? path.dirname(origin), target.slice(prefix.length)),
        base: { prefix, dir },
      }))
      .filter(({ file }) => stat(file));
    const loose = resolvers.flatMap(({ store, resolve }) => {
      const file = resolve(from, kind === 'import' ? 'link' : kind, target)?.file;
      if (file === undefined) return [];
      const dir = path.dirname(store.dir);
      const tail = relativePosix(dir, file);
      const hasTail = kind === 'name' && looseName(target).endsWith(looseName(tail));
      return { file, base: hasTail ? { prefix: target.slice(0, -tail.length), dir } : { prefix } };
    });
    return [...exact, ...loose].slice(0, 1).map(place => ({ ...found, origin, ...place }));
  };

  return from => {
    const spans = [...spansOf(from), ...frontMatterSpans(from), ...commentSpans(from), ...imageSpans(from)];
    const imports = importsOf(from, surroundings).map(({ span, target }) => ({
      kind: 'import' as const,
      span,
      target,
    }));
    const links = spans
      .filter(({ kind, text }) => kind === 'link' && !HAS_SCHEME.test(text))
      .map(span => ({ kind: 'link' as const, span, target: linkedPath(span.text) }));
    const isImported = (at: Span): boolean => imports.some(({ span }) => startsWithin(at, span));
    return [...imports, ...links, ...spans.flatMap(mentionsIn).filter(({ span }) => !isImported(span))]
      .filter(({ target }) => target !== '' && !isNetworkPath(target))
      .flatMap(found => [found, ...withoutLeadingWords(found)].flatMap(each => locate({ from, ...each })).slice(0, 1));
  };
}

/** Chinese and Japanese put no space between a word and a path. */
function withoutLeadingWords({ kind, span, target }: Mention): Mention[] {
  const cut = kind === 'name' ? /^[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}]+/u.exec(target)?.[0].length : undefined;
  if (cut === undefined) return [];
  return [
    { kind, span: { ...span, text: span.text.slice(cut), column: span.column + cut }, target: target.slice(cut) },
  ];
}

/** Where a reference's two ends are after the move. */
export interface Ends {
  origin: string;
  file: string;
  /** Whether they are then in one store. */
  together: boolean;
  /** Looks a name up in the origin's store as it will be. */
  resolve: Resolver;
}

/** No edit if it holds as written, and nothing at all if it cannot be made to hold. */
export function respell(project: Project, reference: Reference, ends: Ends): Rewording[] | undefined {
  const { from, kind, span } = reference;
  if (kind === 'wiki') return respellWiki(reference, ends);
  const way = pathFor(project, reference, ends);
  if (way === reference.target) return [];
  const fragment = /#.*/.exec(span.text)?.[0] ?? '';
  if (kind === 'link') return [edit(span, escapedTarget(way) + fragment), ...relabel(reference, way)];
  // The agent follows an import only from an ASCII start.
  if (kind === 'import') return [edit(span, way.replace(/^(?=[^\w.~/-])/, './').replaceAll(' ', '\\ ') + fragment)];
  // A bare name ends at a space or a bracket, so such a name needs a link.
  if (span.kind !== 'text' || !/[\s()]/.test(way)) return [edit(span, way)];
  const link = `[${path.basename(ends.file)}](${linkTarget(ends.origin, ends.file)})`;
  return isInFrontMatter(from, span) ? undefined : [edit(span, link)];
}

/** Keeps the writer's way of spelling it, as far as that still reaches the file. */
function pathFor({ checkout, surroundings }: Project, reference: Reference, { origin, file, together }: Ends): string {
  const { kind, target, base } = reference;
  if (areSiblings(reference.file, file) && (base.dir !== undefined || areSiblings(reference.origin, origin))) {
    return reference.file === file ? target : target.slice(0, target.lastIndexOf('/') + 1) + path.basename(file);
  }
  const near = { prefix: base.dir === undefined ? base.prefix : '', dir: path.dirname(origin) };
  const known = [
    { prefix: base.prefix, dir: base.dir },
    // A reader takes a path from the top of the project more easily than a climb from one store to another.
    ...(kind === 'name' && !together ? [{ prefix: '', dir: checkout }] : []),
    ...(kind !== 'link' && !together && !isInside(checkout, file) ? [{ prefix: '~/', dir: surroundings.home }] : []),
  ];
  const { prefix, dir = near.dir } = known.find(({ dir }) => dir !== undefined && isInside(dir, file)) ?? near;
  return (prefix + relativePosix(dir, file)).replace(/^\.\/(?=\.\.\/)/, '');
}

/** `[[name]]` reaches only its own store. Where no name does, it becomes a link. */
function respellWiki({ from, span, target }: Reference, { origin, file, resolve }: Ends): Rewording[] | undefined {
  const ending = /\.md$/i.test(target) ? '.md' : '';
  const way = relativePosix(path.dirname(origin), file).slice(0, -'.md'.length) + ending;
  const names = [target, ...(target.includes('/') ? [] : [path.posix.basename(way)]), way];
  const name = names.find(each => !/[#|[\]]/.test(each) && resolve({ file: origin }, 'wiki', each)?.file === file);
  if (name === target) return [];
  const renamed = name && span.text.replace(target, () => name);
  if (renamed) return [edit(span, renamed)];
  if (isInFrontMatter(from, span)) return undefined;

  const [, heading, alias] = /^[^#|]*(?:#([^|]*?))?\\?(?:\|(.*))?$/.exec(span.text) ?? [];
  const fragment = heading ? `#${escapedTarget(heading.trim().toLowerCase().replaceAll(' ', '-'))}` : '';
  const opening = from.lines[span.line - 1]?.[span.column - 4] === '!' ? '![[' : '[[';
  const whole = { ...span, column: span.column - opening.length, text: `${opening}${span.text}]]` };
  return [edit(whole, `[${alias?.trim() ?? target}](${linkTarget(origin, file)}${fragment})`)];
}

/** A link that shows its own path or file name shows the new one. */
function relabel({ from, span, target }: Reference, way: string): Rewording[] {
  const label = spansOf(from).findLast(each => each.inLink && each.line === span.line && each.column < span.column);
  if (!label || label.text !== span.label) return [];
  if (label.text === path.posix.basename(target)) return [edit(label, path.posix.basename(way))];
  return label.text === target ? [edit(label, way)] : [];
}

function areSiblings(one: string, other: string): boolean {
  const [a, b] = [path.dirname(one), path.dirname(other)];
  return a === b || realTarget(a) === realTarget(b);
}

const edit = (span: Span, replacement: string): Rewording => ({ ...span, replacement });

function isInFrontMatter({ frontMatter }: Note, span: Span): boolean {
  return frontMatter !== undefined && holds(frontMatter, span);
}

function frontMatterSpans({ frontMatter, lines }: Note): Span[] {
  return plainSpans(lines.slice(0, frontMatter?.endLine ?? 0));
}

/** The parser gives a comment no span. A `<!--` that has one, as in code, opens none. */
function commentSpans(note: Note): Span[] {
  if (!note.text.includes('<!--')) return [];
  const parsed = groupBy(spansOf(note), ({ line }) => line);
  const isParsed = (line: number, column: number): boolean =>
    parsed.get(line)?.some(span => startsWithin({ line, column }, span)) ?? false;
  let isOpen = false;
  const comments = note.lines.map((source, at) =>
    source.replace(/<!--|-->|./g, (part, index: number) => {
      if (part.length > 1) isOpen = part === '<!--' && !isParsed(at + 1, index + 1);
      return isOpen && part.length === 1 ? part : ' '.repeat(part.length);
    }),
  );
  return plainSpans(comments).filter(span => !isInFrontMatter(note, span));
}

/** Lines that are no Markdown, and may still hold a path or a `[[name]]`. */
function plainSpans(lines: readonly string[]): Span[] {
  return lines.flatMap((source, at): Span[] => {
    const place = { line: at + 1, struck: false };
    const names = [...source.matchAll(WIKI_LINK)].map(({ 1: text = '', index }) => ({ text, column: index + 3 }));
    const rest = source.replace(WIKI_LINK, whole => ' '.repeat(whole.length));
    return [
      ...names.map(name => ({ ...place, ...name, kind: 'wiki' as const })),
      { ...place, kind: 'text', text: rest, column: 1 },
    ];
  });
}

/** The parser gives an image no span, since it makes no claim. */
function imageSpans({ entries, lines }: Note): Span[] {
  const code = entries.flatMap(({ spans }) => spans.filter(({ kind }) => kind === 'code'));
  return lines.flatMap((source, at) =>
    [...source.matchAll(IMAGE)]
      .map(({ 0: text, index }): Span => ({ kind: 'link', text, line: at + 1, column: index + 1, struck: false }))
      .filter(({ line, text }) => !code.some(span => span.line === line && span.text.includes(text))),
  );
}
