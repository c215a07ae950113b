import { groupBy, sum } from '../../base/collections';
import { excerpt } from '../../base/text';
import type { Change } from '../../edits/draft';
import { holds, joinRanges } from '../../memory/places';
import type { Entry, Note, Section } from '../../memory/types';
import { removeLines } from '../../repairs/changes';
import { SUMMARY_LENGTH, indexLine, noteLines } from '../../repairs/new-notes';
import type { Block } from './blocks';
import type { Gauge } from './gauge';

/** Blocks that would go to one new note. */
export interface BlocksToMove {
  title: string;
  /** The headings and the lead-in that they stood under, which say how to read them. */
  context: string[][];
  blocks: Block[];
}

const UNTITLED = 'More notes';
/** A section is moved whole unless that frees this many lines more than are needed. */
const SPARE_LINES = 25;
const SPARE_SIZE = 3000;
/** The same for a section with subsections, which belong together. */
const MOST_SPARE_LINES = 80;
/** Fewer lines are not worth a note of their own. */
const LEAST_LINES = 8;

/**
 * A batch for each section, with its subsections where all of it may go. Detail goes before links, which the agent needs
 * to find notes, and what lies past the cut goes first, since the agent does not see it now.
 */
export function batchBySection(note: Note, blocks: Block[], gauge: Gauge): BlocksToMove[] {
  const isInProportion = (section: Section): boolean =>
    gauge.weigh(section).lines <= Math.max(gauge.excessLines, 0) + MOST_SPARE_LINES;
  const nested = outermost(
    movableSections(note, blocks).filter(each => hasSubsections(note, each) && isInProportion(each)),
  );
  const whole = nested.map((section): BlocksToMove => {
    const entries = entriesIn(note, section);
    const starts = [...note.sections, ...blocks].map(each => each.line);
    const line = Math.min(...starts.filter(start => start > section.line));
    const endLine = Math.max(...entries.map(({ blockEndLine }) => blockEndLine));
    const block = { file: note.file, line, endLine, entries };
    return { title: section.title, context: headingsOver(note, section.line), blocks: [block] };
  });
  const sectionOf = (block: Block): Section | undefined => note.sections.findLast(({ line }) => line < block.line);
  const loose = blocks.filter(block => !nested.some(section => holds(section, block)));
  const parts = [...groupBy(loose, block => block.leadIn ?? sectionOf(block)).values()].map((own): BlocksToMove => {
    const [{ leadIn }] = own;
    const section = sectionOf(own[0]);
    const title = section && !isTitle(note, section.line) ? section.title : UNTITLED;
    const headings = headingsOver(note, own[0].line);
    const context = leadIn ? [...headings, note.lines.slice(leadIn.line - 1, leadIn.endLine)] : headings;
    return { title, context, blocks: own };
  });
  const isLinks = ({ blocks }: BlocksToMove): number => Number(blocks.filter(hasLink).length * 2 > blocks.length);
  const loads = ({ blocks }: BlocksToMove): number =>
    Number(blocks.every(({ endLine }) => endLine <= gauge.usage.lastLoadedLine));
  const measure = gauge.excessLines > 0 ? 'lines' : 'size';
  const weight = ({ blocks }: BlocksToMove): number => sum(blocks.map(block => gauge.weigh(block)[measure]));
  const least = measure === 'lines' ? LEAST_LINES : 0;
  return [...whole, ...parts]
    .filter(batch => weight(batch) >= least)
    .sort((a, b) => isLinks(a) - isLinks(b) || loads(a) - loads(b) || weight(b) - weight(a));
}

/**
 * For an index of many small sections, where a pointer for each would save nothing: one batch, headings and all, from the
 * end up, so that what loads today goes last.
 */
export function batchWholeSections(note: Note, blocks: Block[]): BlocksToMove[] {
  // A subsection would lose what its parent's heading says of it.
  const tops = outermost(note.sections.filter(({ line }) => !isTitle(note, line)));
  const whole = movableSections(note, blocks)
    .filter(section => tops.includes(section))
    .map((section): Block => ({ ...section, entries: entriesIn(note, section) }));
  return [{ title: UNTITLED, context: [], blocks: whole.toReversed() }];
}

function movableSections(note: Note, blocks: Block[]): Section[] {
  const movable = new Set(blocks.flatMap(({ entries, leadIn }) => (leadIn ? [leadIn, ...entries] : entries)));
  return note.sections.filter(section => {
    const own = entriesIn(note, section);
    return !isTitle(note, section.line) && own.length > 0 && own.every(entry => movable.has(entry));
  });
}

const entriesIn = ({ entries }: Note, section: Section): Entry[] => entries.filter(entry => holds(section, entry));

const outermost = (sections: Section[]): Section[] =>
  sections.filter(inner => !sections.some(outer => outer !== inner && holds(outer, inner)));

const hasSubsections = ({ sections }: Note, outer: Section): boolean =>
  sections.some(inner => inner !== outer && holds(outer, inner));

function headingsOver(note: Note, line: number): string[][] {
  return note.sections
    .filter(section => holds(section, { line }) && !isTitle(note, section.line))
    .map(({ level, title }) => [`${'#'.repeat(level)} ${title}`]);
}

/** All of a batch, or only its first blocks where that is enough. In a list, the newest entries are last and stay. */
export function trimToNeed(batch: BlocksToMove, gauge: Gauge): BlocksToMove {
  const weights = batch.blocks.map(block => gauge.weigh(block));
  let [lines, size] = [0, 0];
  const enough = weights.findIndex(weight => {
    lines += weight.lines;
    size += weight.size;
    return lines > gauge.excessLines + 1 && size > gauge.excessSize + 200;
  });
  const rest = enough < 0 ? [] : weights.slice(enough + 1);
  const isWorthKeeping =
    sum(rest.map(({ lines }) => lines)) > SPARE_LINES || sum(rest.map(({ size }) => size)) > SPARE_SIZE;
  return isWorthKeeping ? { ...batch, blocks: batch.blocks.slice(0, enough + 1) } : batch;
}

/** Creates `file` with the batch's lines as they are, and leaves one line in the index that leads to it. */
export function moveBatch(note: Note, batch: BlocksToMove, file: string): Change[] {
  const [first, ...others] = joinRanges(note, batch.blocks);
  if (!first) return [];
  const parts = [...batch.context, ...[first, ...others].map(run => note.lines.slice(run.line - 1, run.endLine))];
  const continuesList = (index: number): boolean =>
    [parts[index - 1]?.at(-1), parts[index]?.[0]].every(text => text?.startsWith('- '));
  const body = parts.flatMap((part, index) => (index === 0 || continuesList(index) ? part : ['', ...part]));
  const summary = summaryOf(note, batch);
  const nextIsProse = /^[^\s#*+-]/.test(note.lines[first.endLine] ?? '');
  const moved = { title: batch.title, description: summary || batch.title, metadata: { type: 'project' }, body };
  const pointer = [indexLine(note.file, file, batch.title, summary), ...(nextIsProse ? [''] : [])];
  return [
    { op: 'create', file, lines: noteLines(file, moved) },
    { op: 'replace', file: note.file, ...first, lines: pointer },
    ...others.map(run => removeLines(note, run)),
  ];
}

/** Says what is behind the link: the entries' own labels where they have some. A count would soon be false. */
function summaryOf(note: Note, { blocks }: BlocksToMove): string {
  const labels = blocks.flatMap(({ line, entries: [entry] }) => {
    const heading = note.sections.find(section => section.line === line)?.title;
    const label =
      heading ??
      entry?.spans.find(span => span.kind === 'link')?.label ??
      /^([^:：]{3,40})[:：]/.exec(entry?.text ?? '')?.[1];
    // A path or a symbol would become an anchor, cut off from the words that explain it.
    return label !== undefined && /^[\p{L}\p{N} &'-]+$/u.test(label) ? [label] : [];
  });
  // The labels of a few entries would hide the others.
  return labels.length > Math.max(1, blocks.length / 2) ? excerpt([...new Set(labels)].join(', '), SUMMARY_LENGTH) : '';
}

const hasLink = ({ entries }: Block): boolean => entries[0]?.spans.some(({ kind }) => kind === 'link') ?? false;

function isTitle({ sections }: Note, line: number): boolean {
  const tops = sections.filter(({ level }) => level === 1);
  return tops.length === 1 && tops[0]?.line === line;
}
