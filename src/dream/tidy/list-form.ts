import type { Entry, Note } from '../../memory/types';

const ITEM_START = /^( {0,3})(\d{0,9})([-*+.)][ \t]+)/;
const INDEX_LINE = /^- (\[[^\]]*\]\([^)]*\))(?: — (.*))?$/;

/**
 * `- ` lines in the form of the list or table that `neighbour` is part of, since another mark would start another list.
 * Nothing if they cannot take that form.
 */
export function continuing(note: Note, neighbour: Entry, lines: string[], { step = 1 } = {}): string[] | undefined {
  if (neighbour.kind === 'row') return asRows(neighbour, lines);
  if (neighbour.kind !== 'item') return undefined;
  const [, indent = '', number = '', mark = '- '] = ITEM_START.exec(note.lines[neighbour.line - 1] ?? '') ?? [];
  let count = Number(number);
  return lines.map(line => line.replace(/^- /, () => indent + (number && String((count += step))) + mark));
}

/** Only a table of two columns that leads to notes is sure to mean "note" and "what it holds". */
function asRows({ columns = [], spans }: Entry, lines: string[]): string[] | undefined {
  if (columns.length !== 2 || !spans[0]?.inLink) return undefined;
  const rows = lines.flatMap(line => {
    const [, link, hook = ''] = INDEX_LINE.exec(line.replaceAll('|', '\\|')) ?? [];
    return link === undefined ? [] : `| ${link} | ${hook} |`;
  });
  return rows.length === lines.length ? rows : undefined;
}
