import path from 'node:path';
import { NightjarError } from '../base/errors';
import { lapsedTest } from '../dream/grounds';
import type { Draft } from '../edits/draft';
import type { Edit } from '../edits/edit';
import { Loom, type FileTexts } from '../edits/loom';
import { changesBetween, merge } from '../edits/merge';
import type { Memory } from '../memory/types';
import type { Project } from '../project/project';
import { readStored } from '../project/stored';
import { baseTexts } from '../state/enqueue';
import { obstacleOf, openProposals, QUEUE, withFolders, type Queue, type Queued } from '../state/queue';
import { weaveDraft } from '../state/weave-draft';
import { chosenEdits, type Answer } from './answers';
import { closeProposal, decide, onlyResult, type Outcome, type Step } from './outcome';
import { findOpen, isSameId } from './proposals';
import { retiredBy } from './retired';
import type { Description, Transaction } from './writer/transaction';

/** What these remove is a field of Nightjar's own, which is nothing to archive. */
const FIELD_KINDS = new Set(['unpin', 'set-expiry']);

export interface AcceptOptions extends Answer {
  /** Files of the preview whose `after` the person has edited. The rest is accepted as proposed. */
  edited?: FileTexts[];
}

/** Tidy settles well before this. The limit only keeps two planners that disagree from going on for ever. */
const MAX_ROUNDS = 8;

/** Accepts proposals as one write, which one undo takes back. An outdated one fails alone. */
export async function accept(project: Project, ids: readonly string[], options: AcceptOptions = {}): Promise<Outcome> {
  if (ids.length > 1 && (options.choice ?? options.text ?? options.edited) !== undefined) {
    throw new NightjarError('An answer belongs to one proposal. Give one id.');
  }
  const queue = readStored(project, QUEUE);
  const lapsed = await lapsedAmong(
    project,
    queue,
    openProposals(queue).filter(({ id }) => ids.some(given => isSameId(id, given))),
  );
  return decide(project, transaction => {
    const chosen = new Set(ids.map(id => findOpen(transaction.queue, id)));
    return [...chosen].map(queued => acceptOne(transaction, queued, { ...options, lapsed }));
  });
}

/** Accepts every mechanical proposal, also those that join because of that. One undo takes it all back. */
export async function acceptMechanical(project: Project): Promise<Outcome> {
  const group = crypto.randomUUID();
  const all: Outcome = { done: [], failed: [] };
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const tried = new Set([...all.done, ...all.failed].map(({ id }) => id));
    const untried = (queue: Queue): Queued[] => openProposals(queue).filter(({ id, bulk }) => bulk && !tried.has(id));
    const queue = readStored(project, QUEUE);
    if (untried(queue).length === 0) break;
    const lapsed = await lapsedAmong(project, queue, untried(queue));
    const { done, failed } = await decide(project, transaction =>
      untried(transaction.queue).map(queued => acceptOne(transaction, queued, { lapsed }, group)),
    );
    all.done.push(...done);
    all.failed.push(...failed);
  }
  return all;
}

/**
 * Makes a change that a person has asked for outright, such as pinning a note, without a review. It is journalled and
 * can be undone like an accept. `memory` holds the notes as the draft's planner read them.
 */
export async function applyDraft(project: Project, draft: Draft, memory: Memory): Promise<Outcome['done'][number]> {
  const outcome = await decide(project, transaction => {
    const asRead = new Loom({}, baseTexts(project, memory));
    const queued = weaveDraft(asRead, draft);
    const { id, title, why, kind } = queued;
    const loom = new Loom(asRead.weaves(), file => transaction.content(file)?.bytes.toString());
    const refusal = transaction.refusal(filesOf(queued.edits), kind) ?? obstacleOf(loom, queued);
    if (refusal !== undefined) return [{ id, title, why: refusal }];

    const texts = loom.preview(queued.edits);
    const retired = FIELD_KINDS.has(kind) ? [] : retiredBy(loom, queued.edits, title);
    const description = { action: 'edit', title, why, kind, retired } as const;
    const change = write(transaction, description, editsTowards(transaction.loom, texts), queued);
    return [{ id: change, title, files: filesOf(queued.edits) }];
  });
  return onlyResult(outcome);
}

/** Checks memory afresh, and gives the ids of the proposals whose evidence no longer holds. */
async function lapsedAmong(project: Project, { folders }: Queue, proposals: readonly Queued[]): Promise<Set<string>> {
  if (!proposals.some(({ grounds }) => grounds)) return new Set();
  const { checkProject } = await import('../checks/check');
  const hasLapsed = lapsedTest(await checkProject(withFolders(project, folders)));
  return new Set(proposals.filter(hasLapsed).map(({ id }) => id));
}

function acceptOne(
  transaction: Transaction,
  queued: Queued,
  { edited = [], lapsed, ...answer }: AcceptOptions & { lapsed: ReadonlySet<string> },
  group?: string,
): Step {
  const { loom } = transaction;
  const { id, title, why, kind } = queued;
  const proposed = chosenEdits(loom, queued, answer);
  const files = filesOf(proposed);
  const stranger = edited.find(({ file }) => !files.includes(file));
  if (stranger) throw new NightjarError(`${stranger.file} is not a file of this proposal.`);

  const refusal = transaction.refusal(files, kind);
  if (refusal !== undefined) return { id, title, why: refusal };
  const reworded = obstacleOf(loom, queued) ?? withPersonsEdits(loom, proposed, edited);
  if (typeof reworded === 'string') return { id, title, why: `It is outdated: ${reworded}` };
  if (lapsed.has(id) && proposed.length > 0) {
    // Rejecting it would keep it away when its evidence returns, as on going back to a branch.
    transaction.queue.proposals = transaction.queue.proposals.filter(other => other !== queued);
    return { id, title, why: 'It is outdated: its evidence no longer holds, so it is withdrawn. Dream again.' };
  }

  const description = { action: 'accept', proposal: id, title, why, kind, group } as const;
  write(transaction, { ...description, retired: retiredBy(loom, proposed, title) }, reworded, queued, queued);
  // Choosing to leave things as they are must keep the question from coming back.
  closeProposal(transaction, queued, { verdict: proposed.length === 0 ? 'rejected' : 'accepted' }, reworded);
  return { id, title, files };
}

function write(
  transaction: Transaction,
  description: Description,
  edits: Edit[],
  { reverifies }: Queued,
  reopens?: Queued,
): string {
  const change = transaction.replace(description, transaction.edited(edits, { touch: reverifies }));
  transaction.queue.accepted.push({ change, edits, reopens });
  return change;
}

/** The edits with the person's own text in place of the proposed, or why their text no longer fits the file. */
function withPersonsEdits(loom: Loom, proposed: Edit[], edited: readonly FileTexts[]): Edit[] | string {
  const texts: FileTexts[] = [];
  for (const { file, before, after } of edited) {
    const merged = merge(before, after, loom.text(file));
    if ('obstacle' in merged) return `${path.basename(file)} ${merged.obstacle}.`;
    texts.push({ file, after: merged.text });
  }
  const untouched = proposed.filter(edit => !edited.some(({ file }) => file === edit.file));
  return [...untouched, ...editsTowards(loom, texts)];
}

function editsTowards(loom: Loom, texts: readonly FileTexts[]): Edit[] {
  return loom.reserve(texts.flatMap(({ file, after }) => changesBetween(file, loom.text(file), after)));
}

function filesOf(edits: readonly Edit[]): string[] {
  return [...new Set(edits.map(({ file }) => file))];
}
