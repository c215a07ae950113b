import { plural } from '../../../base/text';
import type { Finding } from '../../../checks/rule';
import { possibleChanges, type Change, type Draft } from '../../../edits/draft';
import { describeBudget, fullness } from '../../../memory/budget';
import type { Place } from '../../../memory/types';
import type { Planner } from '../planner';
import { Gauge } from './gauge';
import { gentlestPlan, type Job } from './plan';

const BUDGET_RULES = new Set(['index-over-budget', 'index-near-budget']);

export const planBudget: Planner = (snapshot, findings, earlier) =>
  [...snapshot.links.pointers].flatMap(([store, all]) => {
    const { index } = store;
    if (!index?.note.writable || snapshot.isIgnored(index.note.file)) return [];
    const own = findings.filter(({ rule, file }) => BUDGET_RULES.has(rule) && file === index.note.file);
    const assumed = earlier.filter(({ bulk }) => bulk).flatMap(draft => draft.changes);
    // New index lines may be what breaks the budget.
    const willOverflow = !index.budget.limitedBy && fullness(new Gauge(index, assumed).usage) > 1;
    if (own.length === 0 && !willOverflow) return [];
    const pointers = all.filter(({ from }) => from === index.note);
    return draftFor({ snapshot, store, index, pointers, assumed }, own, earlier);
  });

function draftFor(job: Job, findings: Finding[], earlier: readonly Draft[]): Draft[] {
  const { note, budget } = job.index;
  const inIndex = (changes: Change[]): Place[] =>
    changes.flatMap(change =>
      change.op === 'replace' && change.file === note.file
        ? [{ file: note.file, line: change.line, endLine: change.endLine }]
        : [],
    );
  const reliedOn = earlier.flatMap(draft => draft.reliesOn ?? []).filter(({ file }) => file === note.file);
  const plan = gentlestPlan(job, [...inIndex(earlier.flatMap(possibleChanges)), ...reliedOn]);
  if (!plan) return [];

  // Where the removals alone would do, this one waits to see whether they are accepted.
  const earlierChanges = earlier.flatMap(draft => draft.changes);
  const removalsSuffice = budget.limitedBy !== null && fullness(new Gauge(job.index, earlierChanges).usage) <= 1;
  const steps = [
    plan.moved.length > 0 &&
      (plan.moved.length > 1
        ? `moves ${plan.moved.length} sections to linked notes`
        : `moves "${plan.moved.join()}" to a linked note`),
    plan.shortened > 0 && `moves the ends of ${plural(plan.shortened, 'long line')} to their notes`,
  ].filter(Boolean);
  return [
    {
      phase: 'tidy',
      kind: 'fit-budget',
      title: `Make room in the index of ${job.store.label}`,
      why: `The index stands at ${describeBudget(budget)}. This ${steps.join(' and ')}, word for word, and leaves it at ${describeBudget(plan.gauge.usage)}.`,
      evidence: [
        { quote: describeBudget(budget), file: note.file, line: budget.lastLoadedLine },
        ...findings.flatMap(({ evidence }) => evidence),
      ],
      harm: 'lost',
      bulk: true,
      changes: plan.changes,
      reliesOn: removalsSuffice
        ? inIndex(earlierChanges.filter(change => change.op === 'replace' && change.lines.length === 0))
        : [],
      findings: findings.map(({ key }) => key),
    },
  ];
}
