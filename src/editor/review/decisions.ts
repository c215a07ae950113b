import * as vscode from 'vscode';
import type { RejectOptions } from '../../app/types';
import { groupBy } from '../../base/collections';
import { NightjarError } from '../../base/errors';
import { plural } from '../../base/text';
import { saveFirst, titlesDone } from '../notes/changes';
import type { Folder } from '../session/folder';
import type { Session } from '../session/session';
import { inert } from '../ui/text';
import { tellDone } from './feedback';
import type { Previews } from './previews';
import { withSource } from './reason';
import { isSameProposal, type ProposalRef } from './ref';
import { isQuestion, type Listed, type Reviewer } from './reviewer';
import { activeRef, closeDiffs } from './tabs';

/** Accept and reject. Deciding the proposal that is on show opens the next. */
export class Decisions {
  /** A key that is held down must not decide proposals that nobody has seen. */
  private busy = false;

  constructor(
    private readonly session: Session,
    private readonly reviewer: Reviewer,
    private readonly previews: Previews,
  ) {}

  async accept(refs: ProposalRef[]): Promise<void> {
    const listed = refs.map(ref => this.reviewer.find(ref));
    const unanswered = listed.filter(({ ref, proposal }) => isQuestion(proposal) && !ref.answer);
    const ready = listed.filter(item => !unanswered.includes(item));
    if (ready.length === 0) return unanswered[0] && this.reviewer.ask(unanswered[0].ref);

    const notes = ready.flatMap(item => filesOf(item).map(file => item.folder.uriOf(file)));
    await saveFirst(notes, 'Save and Accept');
    const earlier = new Map(ready.map(({ folder }) => [folder, folder.lastAccept?.id]));
    for (const folder of earlier.keys()) await this.previews.recall(folder);
    await this.decide(ready, notes.length > 0 ? 'Accepted' : 'Left as it is:', async (folder, items) =>
      titlesDone(
        await folder.api.review.acceptProposals(
          items.map(({ ref }) => ({ id: ref.id, ...ref.answer, edited: this.previews.editsOf(ref) })),
        ),
      ),
    );
    if (listed.length > 1) void this.session.guard(() => this.report(ready, unanswered.length, earlier));
  }

  /** Asks which parts to take. The rest stays open as a proposal of its own. */
  async acceptParts(ref: ProposalRef): Promise<void> {
    const listed = this.reviewer.find(ref);
    const { folder, proposal } = listed;
    if (!proposal.parts) throw new NightjarError('This proposal has only one part.');
    await this.previews.recall(folder);
    if (this.previews.editsOf(ref).length > 0)
      throw new NightjarError('You have edited this proposal. Accept your version, or revert it to take a part.');
    const parts = proposal.parts.map(({ label, evidence }, at) => ({
      label: inert(label),
      detail: inert(evidence.slice(0, 1).map(withSource).join('')),
      number: at + 1,
    }));
    const options = {
      title: inert(proposal.title),
      placeHolder: 'Tick the parts to accept',
      canPickMany: true,
      // The person reads the diff meanwhile.
      ignoreFocusOut: true,
    } as const;
    const numbers = (await vscode.window.showQuickPick(parts, options))?.map(({ number }) => number) ?? [];
    if (numbers.length === 0) return;
    await saveFirst(
      proposal.files.map(file => folder.uriOf(file)),
      'Save and Accept',
    );
    await this.decide([listed], `Accepted ${plural(numbers.length, 'part')} of`, async () =>
      titlesDone(await folder.api.review.acceptParts(ref.id, numbers)),
    );
  }

  async reject(refs: ProposalRef[], options: RejectOptions = {}): Promise<void> {
    const listed = refs.map(ref => this.reviewer.find(ref));
    await this.decide(listed, 'Rejected', (folder, items) =>
      folder.api.review.reject(
        items.map(({ ref }) => ref.id),
        options,
      ),
    );
  }

  private async undoAccept(folder: Folder): Promise<void> {
    const titles = titlesDone(await folder.api.review.undo());
    await folder.refresh();
    tellDone('Undid', titles);
  }

  private async decide(
    listed: Listed[],
    verb: string,
    apply: (folder: Folder, items: Listed[]) => Promise<unknown>,
  ): Promise<void> {
    if (this.busy) throw new vscode.CancellationError();
    const onShow = activeRef() ?? this.reviewer.current;
    const goesOn = listed.length === 1 && listed.every(({ ref }) => isSameProposal(ref, onShow));
    const following = this.reviewer.after(onShow);
    const byFolder = groupBy(listed, ({ folder }) => folder);

    this.busy = true;
    try {
      for (const [folder, items] of byFolder) await apply(folder, items);
      tellDone(
        verb,
        listed.map(({ proposal }) => proposal.title),
      );
    } finally {
      // Also after a failure, since part of a selection may have been decided.
      await this.clearAway(listed, [...byFolder.keys()]).finally(() => (this.busy = false));
    }

    if (!goesOn) return;
    const open = this.reviewer.after(undefined);
    const next = following.find(ref => open.some(other => isSameProposal(ref, other))) ?? open[0];
    if (next) await this.reviewer.open(next);
  }

  private async clearAway(listed: Listed[], folders: Folder[]): Promise<void> {
    await Promise.all(folders.map(folder => folder.refreshProposals()));
    const decided = listed.filter(({ ref, folder }) => !folder.proposals.some(({ id }) => id === ref.id));
    const isDecided = (other: ProposalRef | undefined): boolean =>
      decided.some(({ ref }) => isSameProposal(ref, other));
    await closeDiffs(isDecided);
    for (const { ref } of decided) this.previews.forget(ref);
    if (isDecided(this.reviewer.current)) this.reviewer.moveTo(undefined);
    for (const folder of folders) void folder.refresh();
  }

  private async report(accepted: Listed[], questions: number, earlier: Map<Folder, string | undefined>): Promise<void> {
    const left = questions > 0 ? ` ${plural(questions, 'question')} must be answered one by one.` : '';
    const message = `Accepted ${plural(accepted.length, 'proposal')}.${left}`;
    // Where no byte changed, Undo would take back an earlier accept.
    const changed = accepted.filter(({ folder }) => folder.lastAccept?.id !== earlier.get(folder));
    const lastAccepts = new Map(changed.map(({ folder }) => [folder, folder.lastAccept?.id]));
    if (!(await vscode.window.showInformationMessage(message, ...(changed.length > 0 ? ['Undo'] : [])))) return;
    for (const [folder, id] of lastAccepts) {
      if (folder.lastAccept?.id !== id) throw new NightjarError('Something else has been accepted or undone since.');
      await this.undoAccept(folder);
    }
  }
}

function filesOf({ ref: { answer }, proposal }: Listed): string[] {
  if (!answer) return proposal.files;
  const chosen =
    answer.choice !== undefined ? proposal.choices?.find(({ id }) => id === answer.choice) : proposal.typed;
  return chosen?.files ?? [];
}
