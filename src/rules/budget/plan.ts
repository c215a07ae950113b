import type { Change } from '../../edits/draft';
import { fullness } from '../../memory/budget';
import { isMarkdown } from '../../memory/note';
import { holds } from '../../memory/places';
import type { Pointer } from '../../memory/pointers';
import type { Entry, Note, Place, Store } from '../../memory/types';
import { isIndexLine, replaceLine } from '../../repairs/changes';
import { freeFile } from '../../repairs/new-notes';
import type { Snapshot } from '../../snapshot/snapshot';
import { blocksOf, StayPriority, stayPriorityOf, type Block } from './blocks';
import { Gauge } from './gauge';
import { batchBySection, batchWholeSections, moveBatch, trimToNeed } from './move';

/** A plan that ends fuller than this is taken only when no bolder one does better. */
const GOOD_ENOUGH = 0.89;

export interface IndexToFit {
  snapshot: Snapshot;
  store: Store;
  index: NonNullable<Store['index']>;
  pointers: Pointer[];
  /** Changes that are counted as made. */
  assumed: Change[];
}

export interface BudgetPlan {
  changes: Change[];
  gauge: Gauge;
  shortened: number;
  moved: string[];
}

const LONG_LINE = 150;
const SHORTEST_SUMMARY = 20;
const SHORTEST_TAIL = 30;
const CLAUSE_END = /[.;!?] | [—–] |[。；]/g;

/** Tries to leave alone first what is under review, then the user's corrections. Pinned text never moves. */
export function gentlestPlan(job: IndexToFit, underReview: Place[]): BudgetPlan | undefined {
  const { note } = job.index;
  const held = blocksOf(note).map(block => ({
    block,
    priority: stayPriorityOf(note, block, job.pointers, underReview),
  }));
  for (const highest of [StayPriority.none, StayPriority.underReview, StayPriority.correction]) {
    const blocks = held.filter(({ priority }) => priority <= highest).map(({ block }) => block);
    const plans = [batchBySection, batchWholeSections]
      .map(batch => planWith(job, blocks, batch))
      .filter(({ changes }) => changes.length > 0);
    const within = (limit: number): BudgetPlan | undefined => plans.find(({ gauge }) => fullness(gauge.usage) <= limit);
    const plan = within(GOOD_ENOUGH) ?? (highest === StayPriority.none ? undefined : within(1));
    if (plan) return plan;
  }
  return undefined;
}

function planWith(job: IndexToFit, blocks: Block[], batch: typeof batchBySection): BudgetPlan {
  const { snapshot, store, index, pointers, assumed } = job;
  const plan: BudgetPlan = { changes: [], gauge: new Gauge(index, assumed), shortened: 0, moved: [] };
  const { gauge } = plan;
  const take = (changes: Change[]): void => {
    plan.changes.push(...changes);
    gauge.apply(changes);
  };

  const staying = new Set(blocks);
  const moveUntil = (isDone: () => boolean): void => {
    for (const whole of batch(index.note, [...staying], gauge)) {
      if (isDone()) break;
      const part = trimToNeed(whole, gauge);
      const taken = [...assumed, ...plan.changes].map(({ file }) => file);
      const changes = moveBatch(index.note, part, freeFile(snapshot, store.dir, part.title, taken));
      const { lines, size } = new Gauge(index, changes).usage;
      if (gauge.excessLines > 0 ? lines >= index.budget.lines - 1 : size >= index.budget.size - 100) continue;
      take(changes);
      plan.moved.push(part.title);
      for (const block of staying) if (part.blocks.some(moved => holds(moved, block))) staying.delete(block);
    }
  };

  // Shortening saves no lines, so it comes after the moves that the line limit calls for.
  moveUntil(() => gauge.excessLines <= 0);
  for (const block of [...staying].sort((a, b) => gauge.weigh(b).size - gauge.weigh(a).size)) {
    const [entry] = block.entries;
    const pointer = pointers.find(({ span }) => span.line === block.line);
    const changes = gauge.excessSize > 0 && entry && pointer ? shortenLine(entry, pointer) : [];
    if (changes.length === 0) continue;
    take(changes);
    staying.delete(block);
    plan.shortened++;
  }
  moveUntil(() => gauge.isOnTarget);
  return plan;
}

/** Ends a long index line at a clause, and moves the rest, word for word, to the end of its note. */
function shortenLine(entry: Entry, pointer: Pointer): Change[] {
  const { from, to, span } = pointer;
  const source = from.lines[entry.line - 1] ?? '';
  const isPlainLine = entry.kind === 'item' && entry.line === entry.blockEndLine && isIndexLine(pointer, entry);
  if (!to?.writable || !isPlainLine || source.length <= LONG_LINE || source.includes('<!--')) return [];

  const summaryStart = span.column + span.text.length;
  const ends = [...source.matchAll(CLAUSE_END)].filter(
    ({ index }) =>
      index > summaryStart + SHORTEST_SUMMARY &&
      source.length - index > SHORTEST_TAIL &&
      endsCleanly(source.slice(0, index)),
  );
  const end = ends.findLast(({ index }) => index <= LONG_LINE) ?? ends[0];
  if (!end) return [];
  const tail = source.slice(end.index + end[0].length).trim();
  // A link in the tail might not resolve from the note, and may be all that leads to its target.
  if (entry.spans.some(other => other.column > end.index && (other.kind === 'link' || isMarkdown(other.text))))
    return [];

  const shortened = replaceLine(from.file, entry.line, source.slice(0, end.index));
  return to.text.includes(tail) ? [shortened] : [shortened, appended(to, tail)];
}

function appended({ file, lines }: Note, text: string): Change {
  return { op: 'insert', file, after: lines.length, lines: lines.at(-1)?.trim() ? ['', text] : [text] };
}

/** Not inside code, emphasis, quotes or brackets, nor after an abbreviation. */
function endsCleanly(head: string): boolean {
  const count = (mark: string): number => head.split(mark).length - 1;
  const arePaired = ['`', '**', '"'].every(mark => count(mark) % 2 === 0) && count('(') === count(')');
  return arePaired && !/\b(?:e\.g|i\.e|vs|etc|cf)$/i.test(head.slice(-6));
}
