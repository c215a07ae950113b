import type { Change } from '../../edits/draft';
import { fullness } from '../../memory/budget';
import { holds } from '../../memory/places';
import type { Pointer } from '../../memory/pointers';
import type { Place, Store } from '../../memory/types';
import { freeFile } from '../../repairs/new-notes';
import type { Snapshot } from '../../snapshot/snapshot';
import { blocksOf, Hold, holdOf, type Block } from './blocks';
import { Gauge } from './gauge';
import { batchBySection, batchWholeSections, moveBatch, trimToNeed } from './move';
import { shortenLine } from './shorten';

/** A plan that ends fuller than this is taken only when no bolder one does better. */
const GOOD_ENOUGH = 0.89;

export interface Job {
  snapshot: Snapshot;
  store: Store;
  index: NonNullable<Store['index']>;
  pointers: Pointer[];
  /** Changes that are counted as made. */
  assumed: Change[];
}

export interface Plan {
  changes: Change[];
  gauge: Gauge;
  shortened: number;
  moved: string[];
}

/** Tries to leave alone first what is under review, then the user's corrections. Pinned text never moves. */
export function gentlestPlan(job: Job, underReview: Place[]): Plan | undefined {
  const { note } = job.index;
  const held = blocksOf(note).map(block => ({ block, hold: holdOf(note, block, job.pointers, underReview) }));
  for (const mostHold of [Hold.none, Hold.underReview, Hold.correction]) {
    const blocks = held.filter(({ hold }) => hold <= mostHold).map(({ block }) => block);
    const plans = [batchBySection, batchWholeSections]
      .map(batch => planWith(job, blocks, batch))
      .filter(({ changes }) => changes.length > 0);
    const within = (limit: number): Plan | undefined => plans.find(({ gauge }) => fullness(gauge.usage) <= limit);
    const plan = within(GOOD_ENOUGH) ?? (mostHold === Hold.none ? undefined : within(1));
    if (plan) return plan;
  }
  return undefined;
}

function planWith(job: Job, blocks: Block[], batch: typeof batchBySection): Plan {
  const { snapshot, store, index, pointers, assumed } = job;
  const plan: Plan = { changes: [], gauge: new Gauge(index, assumed), shortened: 0, moved: [] };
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
