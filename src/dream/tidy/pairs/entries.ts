/** Rewording and taking out whole entries, so that what is around them still reads well. */
import { groupBy } from '../../../base/collections';
import { noteAt, type Snapshot } from '../../../checks/snapshot';
import type { Change, Retirement } from '../../../edits/draft';
import { isPinned } from '../../../memory/metadata';
import { holds, joinRanges } from '../../../memory/places';
import type { Entry, Note } from '../../../memory/types';
import { archiveLines, archiveNote } from '../changes';

const MARKER = /^[\s>]*(?:(?:[-*+]|\d+[.)])\s+(?:\[[ xX]\] )?)?/;

/** What stands before the entry's words on its first line: indentation, list mark, tick box. */
export function markerOf(note: Note, { line }: Entry): string {
  return MARKER.exec(note.lines[line - 1] ?? '')?.[0] ?? '';
}

/** The entry's own Markdown on one line, without its marker. */
export function sourceOf(note: Note, entry: Entry): string {
  const [first = '', ...rest] = note.lines.slice(entry.line - 1, entry.endLine);
  const continued = rest.map(line => line.replace(/^[\s>]+/, '').trimEnd());
  return [first.slice(markerOf(note, entry).length).trimEnd(), ...continued].join(' ');
}

export function reword(note: Note, entry: Entry, source: string, retire?: Retirement): Change {
  const { file, line, endLine } = entry;
  return { op: 'replace', file, line, endLine, lines: [markerOf(note, entry) + source], retire };
}

export function mayArchive(snapshot: Snapshot, entry: Entry): boolean {
  const { note } = noteAt(snapshot, entry);
  return note.writable && !snapshot.isIgnored(note.file) && !isPinned(note, entry);
}

/** The lines nested in an entry, indented by `indent` at their outermost. */
export function nestedLines(note: Note, { endLine, blockEndLine }: Entry, indent: string): string[] {
  const lines = note.lines.slice(endLine, blockEndLine);
  const depth = Math.min(...lines.filter(line => line.trim() !== '').map(line => line.search(/\S/)));
  return lines.map(line => (line.trim() === '' ? '' : indent + line.slice(depth)));
}

/**
 * Takes entries out to the archive with all that is nested in them. A heading with nothing left under it goes too,
 * and a topic note with nothing left goes with its index line.
 */
export function takeOut(snapshot: Snapshot, entries: readonly Entry[], retire: Retirement): Change[] {
  return [...groupBy(entries, ({ file }) => file).values()].flatMap(leaving => {
    const { note } = noteAt(snapshot, leaving[0]);
    const blocks = leaving.map(({ line, blockEndLine }) => ({ line, endLine: blockEndLine }));
    const staying = note.entries.filter(entry => !blocks.some(block => holds(block, entry)));
    if (staying.length === 0 && note.role === 'topic') return archiveNote(snapshot, note, retire);
    const emptied = note.sections.filter(
      section =>
        section.level > 1 &&
        leaving.some(entry => holds(section, entry)) &&
        !staying.some(entry => holds(section, entry)) &&
        !isPinned(note, section),
    );
    return joinRanges(note, [...blocks, ...emptied]).map(lines =>
      withoutTrailingGap(note, archiveLines(note, lines, retire)),
    );
  });
}

function withoutTrailingGap({ lines }: Note, change: Change): Change {
  const endsNote = change.op === 'replace' && change.endLine === lines.length && lines[change.line - 2]?.trim() === '';
  return endsNote ? { ...change, line: change.line - 1 } : change;
}

/** Takes one entry out, and moves what is nested in it up to its place. */
export function takeOutAlone(note: Note, entry: Entry, retire: Retirement): Change {
  const indent = /^\s*/.exec(markerOf(note, entry))?.[0] ?? '';
  const { file, line, blockEndLine } = entry;
  return { op: 'replace', file, line, endLine: blockEndLine, lines: nestedLines(note, entry, indent), retire };
}
