import path from 'node:path';
import { remembering } from '../base/collections';
import { ifPossible, NightjarError } from '../base/errors';
import { stat } from '../base/files';
import { reversed } from '../edits/edit';
import type { Project } from '../project/project';
import { archiveIds } from '../state/archive';
import { sameBytes } from '../state/content';
import { checkoutFinder, isOurs, readEntries, readJournal, reversedIds, type JournalEntry } from '../state/journal';
import { obstacleOf } from '../state/queue';
import { filesLacking } from './absent-edits';
import { decide, type Outcome, type DoneOrFailed } from './outcome';
import { isSameId } from './proposals';
import { loadChange, withoutChange } from './writer/recover';
import { removeEmptyFolders } from './writer/swap';
import type { Planned, Transaction } from './writer/transaction';

/**
 * Takes back one accept, edit or restore, by the proposal's id or the journal's. Without an id it takes back the last
 * write, a bulk accept as one. What was changed since stays, and an undone proposal is open again. A rejection is
 * taken back only by its id.
 */
export async function undo(project: Project, id?: string): Promise<Outcome> {
  let entries: JournalEntry[] = [];
  const lacking = await filesLacking(project, ifPossible(() => entriesToUndo(project, id)) ?? []);
  const outcome = await decide(project, transaction => {
    const rejection = id === undefined ? undefined : undoRejection(transaction, id);
    if (rejection) return [rejection];
    entries = entriesToUndo(project, id);
    const steps = entries.toReversed().map(entry => undoOne(transaction, entry, lacking.get(entry.id)));
    replanOutdated(transaction);
    return steps.toReversed();
  });
  for (const { file, newFolder } of entries.flatMap(({ files }) => files)) {
    if (newFolder !== undefined) removeEmptyFolders(file, newFolder);
  }
  return outcome;
}

/** Tells Nightjar's own writes that have not been taken back. */
export function standingAmong(all: JournalEntry[]): (entry: JournalEntry) => boolean {
  const undone = reversedIds(all);
  // Text that was restored from the archive must not come back a second time.
  return entry =>
    isOurs(entry) && entry.action !== 'undo' && ![entry.id, ...archiveIds(entry)].some(each => undone.has(each));
}

export function entriesToUndo(project: Project, id: string | undefined): JournalEntry[] {
  const batches = readJournal(project).map(({ entries }) => entries);
  const all = readEntries(project);
  const isStanding = standingAmong(all);
  if (id === undefined) {
    // What was written in a worktree that is gone can never be undone, and must not bar the way to earlier edits.
    const checkoutOf = checkoutFinder(project, all);
    const isThere = remembering((dir: string) => dir === project.checkout || !!stat(path.join(dir, '.git')));
    const isInReach = ({ files }: JournalEntry): boolean => files.every(({ file }) => isThere(checkoutOf(file)));
    const standing = batches.map(entries => entries.filter(isStanding).filter(isInReach));
    const last = standing.findLast(entries => entries.length > 0) ?? [];
    const group = last[0]?.group;
    return group === undefined ? last : standing.flat().filter(entry => entry.group === group);
  }
  const entry = all.filter(isStanding).findLast(entry => isSameId(entry.proposal, id) || isSameId(entry.id, id));
  if (!entry) throw new NightjarError(`Nothing with the id ${id} is there to undo.`);
  return [entry];
}

function undoRejection({ queue, decisions }: Transaction, given: string): DoneOrFailed | undefined {
  const decision = decisions.findLast(({ id }) => isSameId(id, given));
  if (decision?.verdict !== 'rejected' && decision?.verdict !== 'duplicate') return undefined;
  const { id, title } = decision;
  // An answer that leaves things as they are counts as a rejection, but is undone like any accept.
  if (queue.accepted.some(({ reopens }) => reopens?.id === id)) return undefined;
  const isOther = (other: { id: string }): boolean => other.id !== id;
  const queued = queue.rejected.findLast(rejected => rejected.id === id);
  decisions.splice(decisions.indexOf(decision), 1);
  queue.rejected = queue.rejected.filter(isOther);
  if (queued) queue.proposals = [queued, ...queue.proposals.filter(isOther)];
  return { id, title, files: [] };
}

function undoOne(transaction: Transaction, entry: JournalEntry, lackingFile?: string): DoneOrFailed {
  const { title, kind, proposal } = entry;
  const id = proposal ?? entry.id;
  const files = entry.files.map(({ file }) => file);
  const earlier = transaction.refusalToReplace(files, kind) ?? earlierContents(transaction, entry);
  if (typeof earlier === 'string') return { id, title, why: earlier };
  if (lackingFile !== undefined) {
    const why = `${path.basename(lackingFile)} does not hold this edit. It is on another branch, or was taken back.`;
    return { id, title, why };
  }
  transaction.replace({ action: 'undo', title: `Undo "${title}"`, kind, reverses: entry.id }, earlier);
  reopen(transaction, entry);
  return { id, title, files };
}

/** The files without the entry's change, or why they cannot be had. */
function earlierContents(transaction: Transaction, entry: JournalEntry): Planned[] | string {
  const { project, weaves, queue } = transaction;
  const changes = ifPossible(() => entry.files.map(change => loadChange(project, change)));
  if (!changes) return "It can no longer be undone: Nightjar's copy of one of its files is missing or damaged.";
  const changedSince = changes.flatMap(({ file, after }) => (sameBytes(transaction.content(file), after) ? [] : file));
  const refusal = transaction.refusal(changedSince, entry.kind);
  if (refusal !== undefined) return refusal;

  // The weave knows where removed lines stood among their removed neighbours, which two texts cannot tell.
  const edits = reversed(queue.accepted.find(({ change }) => change === entry.id)?.edits ?? []);
  if (edits.length > 0 && weaves.obstacleTo(edits) === undefined) {
    const edited = transaction.edited(edits).filter(({ file }) => changedSince.includes(file));
    const untouched = changes.filter(({ file }) => !changedSince.includes(file));
    return [...edited, ...untouched.map(({ file, before }) => ({ file, after: before }))];
  }

  const contents: Planned[] = [];
  for (const change of changes) {
    const earlier = withoutChange(change, transaction.content(change.file));
    if ('obstacle' in earlier) return `It can no longer be undone: ${path.basename(change.file)} ${earlier.obstacle}.`;
    contents.push({ file: change.file, after: earlier.content });
  }
  return contents;
}

/** Tidy proposals that were planned on top of what is now undone wait to be planned again. */
function replanOutdated({ queue, weaves }: Transaction): void {
  for (const queued of queue.proposals) {
    if (queued.phase === 'tidy' && obstacleOf(weaves, queued) !== undefined) queued.waits = true;
  }
}

function reopen({ queue, decisions, weaves }: Transaction, entry: JournalEntry): void {
  const queued = queue.accepted.find(({ change }) => change === entry.id)?.reopens;
  queue.accepted = queue.accepted.filter(({ change }) => change !== entry.id);
  const decision = decisions.findLast(({ id }) => id === entry.proposal);
  if (!decision || decision.verdict === 'invalid') return;
  decisions.splice(decisions.indexOf(decision), 1);
  if (queued && obstacleOf(weaves, queued) === undefined) {
    queue.proposals = [queued, ...queue.proposals.filter(({ id }) => id !== queued.id)];
  }
}
