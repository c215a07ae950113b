import path from 'node:path';
import { uniqueBy } from '../base/collections';
import { linesTouchedBy, possibleChanges, type Change, type Draft } from '../edits/draft';
import { FileWeaves } from '../edits/weaves';
import { allNotes } from '../memory/kinds';
import { whyOffLimits } from '../memory/off-limits';
import type { Memory } from '../memory/types';
import type { Project } from '../project/project';
import { readStored, writeStored } from '../project/stored';
import { rejectedRepairs, rejectedSubjects } from './decisions';
import { withLock } from './lock';
import { writeCheck } from './permission';
import { FORMER_HOMES, homesOf, pathMover } from './place';
import { describe, type Proposal } from './proposal';
import { admit, byHarm, obstacleOf, packed, QUEUE, visibleText, withFolders, type Queued } from './queue';
import { idAndSubjectOf, linesChangedBy, weaveDraft } from './weave-draft';

export interface EnqueueOptions {
  /** The notes as the planners read them. Line numbers in the drafts refer to these texts. */
  memory: Memory;
  /**
   * - `replace`: a new dream. Its drafts take the place of the tidy proposals; reflected ones stay.
   * - `refill`: planned again after a decision. Open proposals stay, and the drafts that now fit join them.
   * - `add`: behind the open proposals, as for reflection.
   * - `ask`: a person asked for these, as with a quick fix, so open proposals that overlap them wait.
   */
  mode: 'replace' | 'refill' | 'add' | 'ask';
  /** Tells the queued proposals whose evidence has gone. They leave the queue. */
  hasLapsed?: (queued: Queued) => boolean;
}

export interface Enqueued {
  /** The drafts that are open now, by harm, whether or not they were open before. */
  proposals: Proposal[];
  /** How many in the whole queue wait for another to be decided. */
  waiting: number;
  /** What became of each draft, in the order given. */
  outcomes: { id: string; status: 'open' | 'waiting' | 'rejected' | 'refused'; why?: string }[];
}

/** Queues drafts, given in order of priority, for review. It writes nothing but Nightjar's own state. */
export function enqueue(project: Project, drafts: readonly Draft[], options: EnqueueOptions): Enqueued {
  const { memory, mode, hasLapsed } = options;
  return withLock(project, () => {
    const queue = readStored(project, QUEUE);
    const weaves = new FileWeaves(queue.weaves, baseTexts(project, memory));
    // Asking for a fix again overrules an earlier rejection.
    const wasRejected = mode === 'ask' ? () => false : rejectionTest(project, weaves);
    const whyNotWritable = writeCheck(project);
    const offers = drafts.map(draft => {
      const queued = weaveDraft(weaves, draft);
      const whyRefused = (change: Change): string | undefined =>
        whyNotWritable(change.file, draft.kind) ??
        (draft.harm === 'unsafe' ? undefined : whyNotEditable(memory, change));
      const refusal = possibleChanges(draft).map(whyRefused).find(Boolean);
      return { queued, refusal: refusal ?? obstacleOf(weaves, queued), isRejected: wasRejected(queued) };
    });

    const fresh = offers.filter(({ refusal, isRejected }) => !isRejected && !refusal).map(({ queued }) => queued);
    const old = queue.proposals.filter(queued => !hasLapsed?.(queued));
    const inTurn = uniqueBy(lineUp(weaves, old, fresh, mode), ({ id }) => id);
    const proposals = admit(weaves, inTurn);
    const folders = [...withFolders(project, queue.folders).surroundings.memoryFolders];
    writeStored(project, QUEUE, packed(weaves, { ...queue, proposals, folders }));

    const open = proposals.filter(({ waits }) => !waits);
    const [openIds, freshIds] = [new Set(open.map(({ id }) => id)), new Set(fresh.map(({ id }) => id))];
    return {
      proposals: byHarm(open.filter(({ id }) => freshIds.has(id))).map(queued => describe(project, weaves, queued)),
      waiting: proposals.length - open.length,
      outcomes: offers.map(({ queued: { id }, refusal, isRejected }) => {
        if (refusal !== undefined) return { id, status: 'refused', why: refusal };
        return { id, status: isRejected ? 'rejected' : openIds.has(id) ? 'open' : 'waiting' };
      }),
    };
  });
}

/** A rejection holds for the same proposal, and for one of its kind on the same findings and any of the same lines. */
function rejectionTest(project: Project, weaves: FileWeaves): (queued: Queued) => boolean {
  const [subjects, repairs] = [rejectedSubjects(project), rejectedRepairs(project)];
  const formerPaths = readStored(project, FORMER_HOMES).map(homes => pathMover(homesOf(project), homes));
  return queued => {
    const names = [queued, ...formerPaths.map(pathOf => idAndSubjectOf(weaves, queued, pathOf))];
    if (names.some(({ id, subject }) => subjects.has(id) || subjects.has(subject))) return true;
    const rejected = queued.findings.length > 0 ? repairs.get(queued.kind) : undefined;
    if (!rejected || !queued.findings.every(key => rejected.findings.has(key))) return false;
    const lines = linesChangedBy(weaves, queued);
    return lines.length === 0 || lines.some(line => rejected.lines.has(line));
  };
}

function whyNotEditable(memory: Memory, change: Change): string | undefined {
  const note = allNotes(memory).find(({ file }) => file === change.file);
  const why = note && whyOffLimits(note, linesTouchedBy(change));
  return why && `${path.basename(change.file)} ${why}.`;
}

/** Reads files as the check did. One that is no note, such as a settings file, is read as it is now. */
export function baseTexts(project: Project, memory: Memory): (file: string) => string | undefined {
  const texts = new Map(allNotes(memory).map(({ file, text }) => [file, text]));
  return file => texts.get(file) ?? visibleText(project, file);
}

/** Old and fresh proposals in the order in which they may claim lines. */
function lineUp(weaves: FileWeaves, old: Queued[], fresh: Queued[], mode: EnqueueOptions['mode']): Queued[] {
  const isCurrent = (queued: Queued): boolean => obstacleOf(weaves, queued) === undefined;
  const freshIds = new Set(fresh.map(({ id }) => id));
  const usable = old.filter(queued => !freshIds.has(queued.id) || isCurrent(queued));
  const opened = fresh.map(queued => ({ ...queued, waits: false }));

  if (mode === 'add') return [...usable, ...fresh];
  if (mode === 'ask') return [...opened, ...usable];
  if (mode === 'replace') return [...opened, ...usable.filter(({ phase }) => phase === 'reflect')];
  const kept = usable.filter(queued => queued.phase === 'reflect' || (!queued.waits && isCurrent(queued)));
  const subjects = new Set(kept.map(({ subject }) => subject));
  return [...kept, ...fresh.filter(({ subject }) => !subjects.has(subject))];
}
