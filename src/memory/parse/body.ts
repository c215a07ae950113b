import type { Token } from 'markdown-it';
import { range } from '../../base/collections';
import { NightjarError } from '../../base/errors';
import { LIMITS } from '../limits';
import type { Entry, Lines, Section, Span } from '../types';
import { linesOf, tokenize } from './markdown';
import { SpanReader } from './spans';

const MARKS = new Set(['link_open', 'code_inline']);

export function parseBody(
  file: string,
  lines: readonly string[],
  frontMatter?: Lines,
): Pick<BodyReader, 'entries' | 'sections'> {
  refuseOddLines(lines);
  const tokens = tokenize(lines, frontMatter);
  refusePastLimits(tokens);
  const reader = new BodyReader(file, lines);
  tokens.forEach((token, index) => reader.read(token, tokens[index - 1]));
  reader.closeSections(1, lines.length + 1);
  return { entries: reader.entries, sections: reader.sections };
}

function refuseOddLines(lines: readonly string[]): void {
  if (lines.length === 1 && lines[0]?.trim().includes('\r')) {
    throw new NightjarError('Its lines end in a bare carriage return. Save it with LF or CRLF.');
  }
  const long = lines.findIndex(text => text.length > LIMITS.lineLength);
  if (long >= 0)
    throw new NightjarError(`Line ${long + 1} is longer than the limit of ${LIMITS.lineLength} characters.`);
}

function refusePastLimits(tokens: readonly Token[]): void {
  if (tokens.some(token => token.level > LIMITS.nesting)) {
    throw new NightjarError(`Its lists or quotes are nested past the limit of ${LIMITS.nesting} blocks.`);
  }
  const blocks = tokens.filter(({ type }) => type === 'inline');
  const marks = blocks.flatMap(({ children }) => children ?? []).filter(({ type }) => MARKS.has(type));
  if (Math.max(blocks.length, marks.length) > LIMITS.partsPerNote) {
    throw new NightjarError(`It has more than the limit of ${LIMITS.partsPerNote} entries, links or code spans.`);
  }
}

/** Walks the flat token stream, keeping track of the headings, list items and table that are open. */
class BodyReader {
  readonly entries: Entry[] = [];
  readonly sections: Section[] = [];
  private openSections: Section[] = [];
  private readonly openItems: Lines[] = [];
  private quoteDepth = 0;
  private columns?: string[];
  private row?: { at: Lines; reader: SpanReader; cells: string[] };

  constructor(
    private readonly file: string,
    private readonly lines: readonly string[],
  ) {}

  read(token: Token, previous?: Token): void {
    switch (token.type) {
      case 'list_item_open':
        this.openItems.push(this.withoutBlankEnd(linesOf(token)));
        break;
      case 'list_item_close':
        this.openItems.pop();
        break;
      case 'blockquote_open':
      case 'blockquote_close':
        this.quoteDepth += token.nesting;
        break;
      case 'table_open':
        this.columns = undefined;
        break;
      case 'tr_open':
        this.row = { at: linesOf(token), reader: this.spanReader(token), cells: [] };
        break;
      case 'tr_close':
        this.closeRow();
        break;
      case 'fence':
      case 'code_block':
        this.addCode(token);
        break;
      case 'inline':
        if (this.row) this.row.cells.push(this.row.reader.read(token));
        else if (previous?.type === 'heading_open') this.addSection(token, Number(previous.tag.slice(1)));
        else this.addProse(token);
    }
  }

  closeSections(level: number, beforeLine: number): void {
    for (const section of this.openSections.filter(open => open.level >= level)) {
      section.endLine = this.withoutBlankEnd({ line: section.line, endLine: beforeLine - 1 }).endLine;
    }
    this.openSections = this.openSections.filter(open => open.level < level);
  }

  private addSection(inline: Token, level: number): void {
    const at = linesOf(inline);
    const reader = this.spanReader(inline);
    const section = { file: this.file, ...at, title: reader.read(inline), level, spans: reader.spans };
    this.closeSections(level, at.line);
    this.sections.push(section);
    this.openSections.push(section);
  }

  private addProse(inline: Token): void {
    const at = linesOf(inline);
    const reader = this.spanReader(inline);
    const text = reader.read(inline);
    const item = this.openItems.at(-1);
    if (item?.line !== at.line) {
      this.add('paragraph', at, text, reader.spans);
      return;
    }
    this.add('item', at, text, reader.spans, { blockEndLine: item.endLine, parentLine: this.openItems.at(-2)?.line });
  }

  private addCode(token: Token): void {
    const at = this.withoutBlankEnd(linesOf(token));
    const firstLine = token.type === 'fence' ? at.line + 1 : at.line;
    const code = token.content.split('\n');
    const spans = range(firstLine, at.endLine).flatMap((line): Span[] => {
      const text = code[line - firstLine]?.trim() ?? '';
      const column = (this.lines[line - 1]?.lastIndexOf(text) ?? -1) + 1;
      return text && column ? [{ kind: 'code', text, line, column, struck: false }] : [];
    });
    this.add('code', at, token.content.trimEnd(), spans, {
      language: token.info.trim().split(/\s/, 1)[0] || undefined,
    });
  }

  private closeRow(): void {
    const { row, columns } = this;
    if (row && columns) this.add('row', row.at, row.cells.join(' | '), row.reader.spans, { columns });
    else this.columns = row?.cells;
    this.row = undefined;
  }

  private add(kind: Entry['kind'], at: Lines, text: string, spans: Span[], extra: Partial<Entry> = {}): void {
    if (text === '' && spans.length === 0) return;
    this.entries.push({
      file: this.file,
      ...at,
      kind,
      text,
      spans,
      headings: this.openSections.map(section => section.title),
      blockEndLine: at.endLine,
      parentLine: this.openItems.at(-1)?.line,
      quoted: this.quoteDepth > 0,
      ...extra,
    });
  }

  private spanReader(token: Token): SpanReader {
    const { line, endLine } = linesOf(token);
    return new SpanReader(this.lines, line, endLine);
  }

  private withoutBlankEnd({ line, endLine }: Lines): Lines {
    while (endLine > line && !this.lines[endLine - 1]?.trim()) endLine--;
    return { line, endLine };
  }
}
