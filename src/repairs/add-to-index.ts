/** Where new lines go in an index: above the cut, and under no heading that would give them another meaning. */
import path from 'node:path';
import type { Change } from '../edits/draft';
import { INDEX_FILE, type Entry, type Note, type Section, type Store } from '../memory/types';
import { splitOpening } from '../text/list-markers';

type Index = NonNullable<Store['index']>;
interface Insertion {
  after: number;
  lines: string[];
}

/** An index may have a section for each type of note, such as `feedback`. */
export function sectionFor(index: Index | undefined, type?: string): Section | undefined {
  return index?.note.sections.find(({ title }) => title.toLowerCase().replace(/s$/, '') === type);
}

export function addToIndex(dir: string, index: Index | undefined, lines: string[], section?: Section): Change {
  if (!index) return { op: 'insert', file: path.join(dir, INDEX_FILE), after: 0, lines };
  const insertion = (section && inSection(index, lines, section)) ?? atEnd(index, lines) ?? atTop(index, lines);
  return { op: 'insert', file: index.note.file, ...insertion };
}

/** Lines under a heading of their own, for an index whose sections hold text and not links. Nothing for any other. */
export function asOwnSection(index: Index | undefined, title: string, lines: string[]): Change | undefined {
  if (!index) return undefined;
  const { note, budget } = index;
  const [first] = note.sections.filter(({ level }, at) => at > 0 || level > 1);
  const leadsToNote = note.entries.at(-1)?.spans.some(({ kind, text }) => kind === 'link' || text.endsWith('.md'));
  if (!first || leadsToNote) return undefined;
  const section = [`${'#'.repeat(first.level)} ${title}`, '', ...lines];
  const insert = (after: number, added: string[]): Change => ({ op: 'insert', file: note.file, after, lines: added });
  if (hasRoom(index, ['', ...section])) return insert(lastLine(note), ['', ...section]);
  return first.line + section.length < budget.lastLoadedLine ? insert(first.line - 1, [...section, '']) : undefined;
}

function inSection(index: Index, lines: string[], section: Section): Insertion | undefined {
  const { note, budget } = index;
  const last = topEntries(note).findLast(({ line }) => line > section.line && line <= section.endLine);
  if (!last || !(hasRoom(index, lines) || last.blockEndLine + lines.length < budget.lastLoadedLine)) return undefined;
  const continued = continuing(note, last, lines);
  return continued && { after: last.blockEndLine, lines: continued };
}

function atEnd(index: Index, lines: string[]): Insertion | undefined {
  const { note } = index;
  const last = topEntries(note).at(-1);
  if (last && !hasRoom(index, lines)) return undefined;
  const after = lastLine(note);
  const continued = last?.blockEndLine === after ? continuing(note, last, lines) : undefined;
  return { after, lines: continued ?? (after === 0 ? lines : ['', ...lines]) };
}

/** Above every section, whose heading would say of the lines what may not be true. */
function atTop({ note, budget }: Index, lines: string[]): Insertion {
  const [first, ...rest] = note.sections;
  const opens = first !== undefined && first.line < (note.entries[0]?.line ?? 0);
  const title = opens && rest.every(({ level }) => level > first.level) ? first : undefined;
  const sectionsStart = (title ? rest[0] : first)?.line ?? Infinity;
  const firstItem = note.entries.find(
    ({ kind, line }) => kind === 'item' && line < sectionsStart && line <= budget.lastLoadedLine - lines.length,
  );
  if (firstItem) return { after: firstItem.line - 1, lines: continuing(note, firstItem, lines, { step: 0 }) ?? lines };
  const after = title?.line ?? note.frontMatter?.endLine ?? 0;
  const isSetOff = after + 1 === sectionsStart || note.lines[after]?.trim() === '';
  return { after, lines: isSetOff ? lines : [...lines, ''] };
}

const lastLine = ({ lines }: Note): number => lines.findLastIndex(text => text.trim() !== '') + 1;
const topEntries = ({ entries }: Note): Note['entries'] => entries.filter(({ parentLine }) => parentLine === undefined);

export function hasRoom({ budget }: Index, lines: string[]): boolean {
  return budget.lines + lines.length < budget.maxLines && budget.size + lines.join('\n').length + 4 < budget.maxSize;
}

const INDEX_LINE = /^- (\[[^\]]*\]\([^)]*\))(?: — (.*))?$/;

/**
 * `- ` lines in the form of the list or table that `neighbour` is part of, since another mark would start another list.
 * Nothing if they cannot take that form.
 */
function continuing(note: Note, neighbour: Entry, lines: string[], { step = 1 } = {}): string[] | undefined {
  if (neighbour.kind === 'row') return asRows(neighbour, lines);
  if (neighbour.kind !== 'item') return undefined;
  const opening = splitOpening(note.lines[neighbour.line - 1] ?? '');
  const { indent = '', number = '', marker = '- ' } = /^ {0,3}$/.test(opening.indent) && opening.marker ? opening : {};
  let count = Number(number);
  return lines.map(line =>
    line.replace(/^- /, () => indent + (number && String((count += step))) + marker.slice(number.length)),
  );
}

/** Only a table of two columns that leads to notes is sure to mean "note" and "what it holds". */
function asRows({ columns = [], spans }: Entry, lines: string[]): string[] | undefined {
  if (columns.length !== 2 || !spans[0]?.inLink) return undefined;
  const rows = lines.flatMap(line => {
    const [, link, summary = ''] = INDEX_LINE.exec(line.replaceAll('|', '\\|')) ?? [];
    return link === undefined ? [] : `| ${link} | ${summary} |`;
  });
  return rows.length === lines.length ? rows : undefined;
}
