import { groupBy, sum } from '../../../base/collections';
import { excerpt } from '../../../base/text';
import type { Change } from '../../../edits/draft';
import { holds, joinRanges } from '../../../memory/places';
import type { Lines, Note, Section } from '../../../memory/types';
import { removeLines } from '../changes';
import { HOOK_LENGTH, indexLine, noteLines } from '../new-notes';
import type { Block } from './blocks';
import type { Gauge } from './gauge';

/** Blocks that would go to one new note. */
export interface Batch {
  title: string;
  /** The headings that they stood under, which say how to read them. */
  context: string[];
  blocks: Block[];
}

const UNTITLED = 'More notes';
/** A section is moved whole unless that frees this many lines more than are needed. */
const SPARE_LINES = 25;
const SPARE_SIZE = 3000;

/** A batch for each section's own text. Detail goes before links, which the agent needs to find notes. */
export function batchBySection(note: Note, blocks: Block[], gauge: Gauge): Batch[] {
  const sectionOf = (block: Block): Section | undefined => note.sections.findLast(({ line }) => line < block.line);
  const batches = [...groupBy(blocks, sectionOf)].map(([section, own]): Batch => {
    const above = note.sections.filter(
      ({ line, endLine }) => line < own[0].line && endLine >= own[0].line && !isTitle(note, line),
    );
    const title = section && !isTitle(note, section.line) ? section.title : UNTITLED;
    return { title, context: above.map(({ level, title }) => `${'#'.repeat(level)} ${title}`), blocks: own };
  });
  const isLinks = ({ blocks }: Batch): number => Number(blocks.filter(hasLink).length * 2 > blocks.length);
  const measure = gauge.excessLines > 0 ? 'lines' : 'size';
  const weight = ({ blocks }: Batch): number => sum(blocks.map(block => gauge.weigh(block)[measure]));
  return batches.sort((a, b) => isLinks(a) - isLinks(b) || weight(b) - weight(a));
}

/** For an index of many tiny sections, where a pointer for each would save nothing: one batch, headings and all. */
export function batchWholeSections(note: Note, blocks: Block[]): Batch[] {
  const whole = note.sections.flatMap((section, index): Block[] => {
    const isWithin = (inner: Lines): boolean => holds(section, inner);
    const entries = blocks.filter(isWithin).flatMap(block => block.entries);
    const isLeaf = (note.sections[index + 1]?.line ?? Infinity) > section.endLine;
    return isLeaf && entries.length === note.entries.filter(isWithin).length ? [{ ...section, entries }] : [];
  });
  return [{ title: UNTITLED, context: [], blocks: whole }];
}

/** All of a batch, or only its top where that is enough. The newest entries are at the end and stay. */
export function trimToNeed(batch: Batch, gauge: Gauge): Batch {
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
export function moveBatch(note: Note, batch: Batch, file: string): Change[] {
  const [first, ...others] = joinRanges(note, batch.blocks);
  if (!first) return [];
  const parts = [
    ...batch.context.map(heading => [heading]),
    ...[first, ...others].map(run => note.lines.slice(run.line - 1, run.endLine)),
  ];
  const continuesList = (index: number): boolean =>
    [parts[index - 1]?.at(-1), parts[index]?.[0]].every(text => text?.startsWith('- '));
  const body = parts.flatMap((part, index) => (index === 0 || continuesList(index) ? part : ['', ...part]));
  const hook = hookOf(note, batch);
  const nextIsProse = /^[^\s#*+-]/.test(note.lines[first.endLine] ?? '');
  return [
    {
      op: 'create',
      file,
      lines: noteLines(file, {
        title: batch.title,
        description: hook || batch.title,
        metadata: { type: 'project' },
        body,
      }),
    },
    {
      op: 'replace',
      file: note.file,
      ...first,
      lines: [indexLine(note.file, file, batch.title, hook), ...(nextIsProse ? [''] : [])],
    },
    ...others.map(run => removeLines(note, run)),
  ];
}

/** Says what is behind the link: the entries' own labels where they have some. A count would soon be false. */
function hookOf(note: Note, { blocks }: Batch): string {
  const labels = blocks.flatMap(({ line, entries: [entry] }) => {
    const heading = note.sections.find(section => section.line === line)?.title;
    const label =
      heading ??
      entry?.spans.find(span => span.kind === 'link')?.label ??
      /^([^:：]{3,40})[:：]/.exec(entry?.text ?? '')?.[1];
    // A path or a symbol would become an anchor, cut off from the words that explain it.
    return label !== undefined && /^[\p{L}\p{N} &'-]+$/u.test(label) ? [label] : [];
  });
  return labels.length > 1 ? excerpt([...new Set(labels)].join(', '), HOOK_LENGTH) : '';
}

const hasLink = ({ entries }: Block): boolean => entries[0]?.spans.some(({ kind }) => kind === 'link') ?? false;

function isTitle({ sections }: Note, line: number): boolean {
  const tops = sections.filter(({ level }) => level === 1);
  return tops.length === 1 && tops[0]?.line === line;
}
