import { excerpt, plural } from '../../base/text';
import { possibleChanges, type Change, type Draft } from '../../edits/draft';
import { describeBudget, fullness, loadsWhole } from '../../memory/budget';
import type { Note } from '../../memory/types';
import { archiveEntry } from '../../repairs/changes';
import { mayArchive } from '../../repairs/entries';
import type { Snapshot } from '../../snapshot/snapshot';
import { atLine, findingsOf, tidyDraft, type Finding, type Flagged, type PlanSoFar, type Rule } from '../rule';
import { Gauge } from './gauge';
import { gentlestPlan, type IndexToFit } from './plan';

const ENTRIES_QUOTED = 10;

const NEAR = 0.9;

const CHOICES = 5;

type FullIndex = Pick<IndexToFit, 'store' | 'index'>;

export const indexOverBudget: Rule<FullIndex> = {
  id: 'index-over-budget',
  severity: 'error',
  summary: 'An index is longer than what the agent loads.',
  aboutWholeFile: true,
  check: ({ memory }) =>
    memory.stores.flatMap(store => {
      const { index } = store;
      if (!index?.budget.limitedBy) return [];
      const { note, budget } = index;
      const subject = { store, index };
      if (loadsWhole(budget)) {
        const message = `This file is over its limit (${describeBudget(budget)}). It still loads, but the agent can add nothing to it.`;
        return { ...atLine(note, budget.lastLoadedLine), message, subject };
      }
      const firstCut = budget.lastLineLength === undefined ? budget.lastLoadedLine + 1 : budget.lastLoadedLine;
      const line = note.lines.findIndex((text, offset) => offset + 1 >= firstCut && text.trim() !== '') + 1;
      const lost = note.entries.filter(entry => entry.endLine >= line);
      const first = excerpt(lost[0]?.text ?? note.lines[line - 1] ?? '', 60);
      return {
        ...atLine(note, line),
        endLine: note.lines.length,
        message: `The agent stops reading here (${describeBudget(budget)}) and never loads ${plural(lost.length, 'entry', 'entries')}, from "${first}" on.`,
        evidence: lost
          .slice(0, ENTRIES_QUOTED)
          .map(entry => ({ quote: excerpt(entry.text, 160), file: entry.file, line: entry.line })),
        subject,
      };
    }),
  repair: makeRoom,
};

export const indexNearBudget: Rule<FullIndex> = {
  id: 'index-near-budget',
  severity: 'info',
  summary: 'An index has used nine tenths of a limit.',
  aboutWholeFile: true,
  repairsOnRequest: true,
  check: ({ memory }) =>
    memory.stores.flatMap(store => {
      const { index } = store;
      if (!index || index.budget.limitedBy || fullness(index.budget) < NEAR) return [];
      const { note, budget } = index;
      const subject = { store, index };
      const characters = plural(budget.maxSize - budget.size, 'character');
      const room = loadsWhole(budget)
        ? characters
        : `${plural(budget.maxLines - budget.lines, 'line')} and ${characters}`;
      const message = `The index is nearly full (${describeBudget(budget)}): there is room for ${room}.`;
      return { ...atLine(note, budget.lastLoadedLine), message, subject };
    }),
  repair: makeRoom,
};

function makeRoom(snapshot: Snapshot, flagged: Flagged<FullIndex>[], { earlier }: PlanSoFar): Draft[] {
  const assumed = earlier.filter(({ bulk }) => bulk).flatMap(draft => draft.changes);
  const moves = [...snapshot.links.pointers].flatMap(([store, all]) => {
    const { index } = store;
    if (!index?.note.writable || snapshot.isIgnored(index.note.file)) return [];
    const own = findingsOf(flagged.filter(each => each.store === store));
    // New index lines may be what breaks the budget.
    const willOverflow = !index.budget.limitedBy && fullness(new Gauge(index, assumed).usage) > 1;
    if (own.length === 0 && !willOverflow) return [];
    const pointers = all.filter(({ from }) => from === index.note);
    return draftFor({ snapshot, store, index, pointers, assumed }, own, earlier);
  });
  return [...flagged.flatMap(full => askWhatGoes(snapshot, full, earlier)), ...moves];
}

function draftFor(job: IndexToFit, findings: Finding[], earlier: readonly Draft[]): Draft | [] {
  const { note, budget } = job.index;
  const reliedOn = earlier.flatMap(draft => draft.reliesOn ?? []).filter(({ file }) => file === note.file);
  const plan = gentlestPlan(job, [...replacedIn(note, earlier.flatMap(possibleChanges)), ...reliedOn]);
  if (!plan) return [];

  // Where the removals alone would do, this one waits to see whether they are accepted.
  const earlierChanges = earlier.flatMap(draft => draft.changes);
  const removalsSuffice = budget.limitedBy !== null && fullness(new Gauge(job.index, earlierChanges).usage) <= 1;
  const moved =
    plan.moved.length > 1 ? `${plan.moved.length} sections to linked notes` : `"${plan.moved.join()}" to a linked note`;
  const steps = [
    plan.moved.length > 0 && `moves ${moved}`,
    plan.shortened > 0 && `moves the ends of ${plural(plan.shortened, 'long line')} to their notes`,
  ].filter(Boolean);
  const removals = replacedIn(note, earlierChanges).filter(({ lines }) => lines.length === 0);
  return tidyDraft(findings, {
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
    reliesOn: removalsSuffice ? removals : [],
  });
}

function replacedIn({ file }: Note, changes: readonly Change[]): (Change & { op: 'replace' })[] {
  return changes.filter(change => change.op === 'replace').filter(change => change.file === file);
}

/** An agent that reads no other file leaves nowhere to move text to. Only a person can say what should go. */
function askWhatGoes(snapshot: Snapshot, full: Flagged<FullIndex>, earlier: readonly Draft[]): Draft | [] {
  const { store, index, finding } = full;
  const { note, budget } = index;
  if (!budget.limitedBy || !loadsWhole(budget)) return [];
  const taken = new Set(replacedIn(note, earlier.flatMap(possibleChanges)).map(({ line }) => line));
  const longest = note.entries
    .filter(entry => mayArchive(snapshot, entry) && !taken.has(entry.line))
    .sort((a, b) => b.text.length - a.text.length)
    .slice(0, CHOICES);
  if (longest.length === 0) return [];
  const choices = longest.map(entry => ({
    id: `line-${entry.line}`,
    label: `Archive "${excerpt(entry.text, 70)}"`,
    changes: [archiveEntry(note, entry, { reason: 'It made room in a full file.' })],
  }));
  return tidyDraft([finding], {
    kind: 'ask-full-file',
    harm: 'lost',
    choices,
    title: `Which entry can leave ${store.label}?`,
    why: `It stands at ${describeBudget(budget)}, so the agent can add nothing. These are its longest entries.`,
    evidence: [{ quote: describeBudget(budget), file: note.file, line: finding.line }],
  });
}
