import path from 'node:path';
import { allProjectMemories } from '../agents/claude/all-projects';
import { NightjarError } from '../base/errors';
import type { CheckResult } from '../checks/check';
import type { Draft } from '../edits/draft';
import type { Edit } from '../edits/edit';
import { changesBetween, merge } from '../edits/merge';
import { FileWeaves, type FileTexts } from '../edits/weaves';
import type { Memory } from '../memory/types';
import type { Project } from '../project/project';
import { readStored } from '../project/stored';
import { MERGE_KIND, mergeTitle } from '../rules/stranded-store/find';
import { requireHistory } from '../snapshot/coverage';
import { baseTexts } from '../state/enqueue';
import { takeHistoryOfMemory } from '../state/moved';
import { obstacleOf, openProposals, QUEUE, type Queue, type Queued } from '../state/queue';
import { weaveDraft } from '../state/weave-draft';
import { lapsedAmong } from './lapsed';
import { closeProposal, decide, onlyResult, type Outcome, type DoneOrFailed } from './outcome';
import { chosenEdits, findOpen, isSameId, type Answer } from './proposals';
import { retiredBy } from './retired';
import type { Description, Transaction } from './writer/transaction';

/** What these remove is a field of Nightjar's own, which is nothing to archive. */
const FIELD_KINDS = new Set(['unpin', 'set-expiry']);

export interface AcceptOptions extends Answer {
  /** Files of the preview whose `after` the person has edited. The rest is accepted as proposed. */
  edited?: FileTexts[];
}

/** `id` is what `undo` takes. There is none where memory already was as asked. */
export interface Changed {
  id?: string;
  title: string;
  files: string[];
}

/** Accepts proposals as one write, which one undo takes back with all of its `group`. An outdated one fails alone. */
export async function accept(
  project: Project,
  ids: readonly string[],
  options: AcceptOptions = {},
  group?: string,
): Promise<Outcome> {
  if (ids.length > 1 && (options.choice ?? options.text ?? options.edited) !== undefined) {
    throw new NightjarError('An answer belongs to one proposal. Give one id.');
  }
  const queue = readStored(project, QUEUE);
  const meant = openProposals(queue).filter(({ id }) => ids.some(given => isSameId(id, given)));
  const lapsed = await lapsedAmong(project, queue, meant, needsHistory);
  const outcome = await decide(project, transaction => {
    const chosen = new Set(ids.map(id => findOpen(transaction.queue, id)));
    return [...chosen].map(queued => acceptOne(transaction, queued, { ...options, lapsed }, group));
  });
  const isDone = ({ id }: Queued): boolean => outcome.done.some(done => done.id === id);
  for (const { title } of meant.filter(isDone).filter(({ kind }) => kind === MERGE_KIND)) {
    const merged = allProjectMemories(project).find(memory => mergeTitle(memory) === title);
    if (merged) takeHistoryOfMemory(project, merged.dir);
  }
  return outcome;
}

/** Accepts the open mechanical proposals that were not `tried` before. One undo takes back all writes of a `group`. */
export async function acceptBulk(project: Project, group: string, tried: ReadonlySet<string>): Promise<Outcome> {
  const untried = (queue: Queue): Queued[] => openProposals(queue).filter(({ id, bulk }) => bulk && !tried.has(id));
  const queue = readStored(project, QUEUE);
  if (untried(queue).length === 0) return { done: [], failed: [] };
  const lapsed = await lapsedAmong(project, queue, untried(queue), needsHistory);
  return decide(project, transaction =>
    untried(transaction.queue).map(queued => acceptOne(transaction, queued, { lapsed }, group)),
  );
}

/**
 * Makes a change that a person has asked for outright, such as pinning a note, without a review. It is journalled and
 * can be undone like an accept. `memory` holds the notes as the draft's planner read them.
 */
export async function applyDraft(project: Project, draft: Draft, memory: Memory): Promise<Changed> {
  const outcome = await decide(project, transaction => {
    const asRead = new FileWeaves({}, baseTexts(project, memory));
    const queued = weaveDraft(asRead, draft);
    const { id, title, why, kind } = queued;
    const weaves = new FileWeaves(asRead.toStore(), file => transaction.content(file)?.bytes.toString());
    const refusal = transaction.refusal(filesOf(queued.edits), kind) ?? obstacleOf(weaves, queued);
    if (refusal !== undefined) return [{ id, title, why: refusal }];

    const texts = weaves.preview(queued.edits).filter(({ before, after }) => before !== after);
    if (texts.length === 0) return [];
    const retired = FIELD_KINDS.has(kind) ? [] : retiredBy(weaves, queued.edits, title);
    const description = { action: 'edit', title, why, kind, retired } as const;
    const change = write(transaction, description, editsTowards(transaction.weaves, texts), queued);
    return [{ id: change, title, files: filesOf(queued.edits) }];
  });
  return outcome.done.length + outcome.failed.length === 0 ? { title: draft.title, files: [] } : onlyResult(outcome);
}

/** What git cannot confirm just now is not accepted. */
const needsHistory = ({ snapshot }: CheckResult): void => requireHistory(snapshot);

function acceptOne(
  transaction: Transaction,
  queued: Queued,
  { edited = [], lapsed, ...answer }: AcceptOptions & { lapsed: ReadonlySet<string> },
  group?: string,
): DoneOrFailed {
  const { weaves } = transaction;
  const { id, title, why, kind } = queued;
  const proposed = chosenEdits(weaves, queued, answer);
  const files = filesOf(proposed);
  const stranger = edited.find(({ file }) => !files.includes(file));
  if (stranger) throw new NightjarError(`${stranger.file} is not a file of this proposal.`);

  const refusal = transaction.refusal(files, kind);
  if (refusal !== undefined) return { id, title, why: refusal };
  const reworded = obstacleOf(weaves, queued) ?? withPersonsEdits(weaves, proposed, edited);
  if (typeof reworded === 'string') return { id, title, why: `It is outdated: ${reworded}` };
  if (lapsed.has(id) && proposed.length > 0) {
    // Rejecting it would keep it away when its evidence returns, as on going back to a branch.
    transaction.queue.proposals = transaction.queue.proposals.filter(other => other !== queued);
    return { id, title, why: 'It is outdated: its evidence no longer holds, so it is withdrawn. Dream again.' };
  }

  const changed = weaves.preview(reworded).flatMap(({ file, before, after }) => (before === after ? [] : file));
  const edits = reworded.filter(({ file }) => changed.includes(file));
  // Leaving things as they are counts as a rejection, which keeps the question from coming back.
  const verdict = edits.length === 0 ? 'rejected' : 'accepted';
  if (edits.length === 0 && proposed.length > 0) {
    transaction.queue.rejected.push(queued);
  } else {
    const retired = retiredBy(weaves, edits, title);
    write(transaction, { action: 'accept', proposal: id, title, why, kind, group, retired }, edits, queued);
  }
  closeProposal(transaction, queued, { verdict }, edits);
  return { id, title, files: changed };
}

/** An accepted proposal is open again after an undo, unlike a change that was asked for outright. */
function write(transaction: Transaction, description: Description, edits: Edit[], queued: Queued): string {
  const change = transaction.replace(description, transaction.edited(edits, { touch: queued.reverifies }));
  transaction.queue.accepted.push({ change, edits, reopens: description.action === 'accept' ? queued : undefined });
  return change;
}

/** The edits with the person's own text in place of the proposed, or why their text no longer fits the file. */
function withPersonsEdits(weaves: FileWeaves, proposed: Edit[], edited: readonly FileTexts[]): Edit[] | string {
  const texts: FileTexts[] = [];
  for (const { file, before, after } of edited) {
    const now = weaves.text(file);
    // An index that the agent has started meanwhile keeps its lines, and gets these too.
    const isStartedTwice = before === undefined && now !== undefined && after !== undefined;
    const merged = isStartedTwice ? { text: now.replace(/(?<=[^\n])$/, '\n') + after } : merge(before, after, now);
    if ('obstacle' in merged) return `${path.basename(file)} ${merged.obstacle}.`;
    texts.push({ file, after: merged.text });
  }
  const untouched = proposed.filter(edit => !edited.some(({ file }) => file === edit.file));
  // What the person's text takes out of the proposed lines is archived for the proposal's reason.
  const theirs = editsTowards(weaves, texts).map(edit => {
    const replaced = proposed.find(
      ({ file, hides }) => file === edit.file && hides.some(id => edit.hides.includes(id)),
    );
    return { ...edit, retire: replaced?.retire ?? edit.retire };
  });
  return [...untouched, ...theirs];
}

function editsTowards(weaves: FileWeaves, texts: readonly FileTexts[]): Edit[] {
  return weaves.reserve(texts.flatMap(({ file, after }) => changesBetween(file, weaves.text(file), after)));
}

function filesOf(edits: readonly Edit[]): string[] {
  return [...new Set(edits.map(({ file }) => file))];
}
