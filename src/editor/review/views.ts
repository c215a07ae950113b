import type * as vscode from 'vscode';
import { plural } from '../../base/text';
import type { Session } from '../session/session';
import { RowTree, icon } from '../ui/tree';
import { isSameProposal, type ProposalRef } from './ref';
import type { Listed, Reviewer } from './reviewer';
import { evidenceRow, proposalRow, type ProposalRow } from './rows';

const SHOWN_AT_FIRST = 10;

/** The queue, worst harm first. */
export function createProposalsView(
  session: Session,
  reviewer: Reviewer,
): [RowTree<ProposalRef>, ...vscode.Disposable[]] {
  function rows(): ProposalRow[] {
    const all = reviewer.list();
    const withFolder = session.folders.length > 1;
    const first = all.slice(0, SHOWN_AT_FIRST).map(listed => proposalRow(listed, { unfolded: true, withFolder }));
    const rest = all.slice(SHOWN_AT_FIRST);
    if (rest.length === 0) return first;
    const children = (): ProposalRow[] => rest.map(listed => proposalRow(listed, { unfolded: false, withFolder }));
    return [...first, { id: 'rest', label: `${rest.length} more`, iconPath: icon('ellipsis'), children }];
  }

  const tree = new RowTree<ProposalRef>('nightjar.proposals', rows, { canSelectMany: true, showCollapseAll: true });
  let shown = '';

  function update(): void {
    const all = reviewer.list();
    tree.view.message = session.folders.find(({ queueFailure }) => queueFailure)?.queueFailure;
    // A refresh while the person is selecting rows would make the editor forget them.
    const state = JSON.stringify(all.map(({ ref, proposal }) => [ref, proposal]));
    if (state === shown) return;
    shown = state;
    tree.view.description = all.length > 0 ? String(all.length) : undefined;
    tree.refresh();
  }

  return [tree, session.onDidChangeProposals(update)];
}

/** The reason and evidence of the proposal under review, in full, since rows cut long text short. */
export function createReasonView(session: Session, reviewer: Reviewer): vscode.Disposable[] {
  const underReview = (): Listed | undefined =>
    reviewer.list().find(({ ref }) => isSameProposal(ref, reviewer.current));
  const tree = new RowTree<ProposalRef>('nightjar.reason', () => {
    const listed = underReview();
    return listed?.proposal.evidence.map(evidence => evidenceRow(listed.folder, evidence)) ?? [];
  });

  function update(): void {
    const all = reviewer.list();
    const proposal = underReview()?.proposal;
    const place = all.findIndex(listed => listed.proposal === proposal) + 1;
    tree.view.message =
      proposal && `${proposal.title}${/[.?]$/.test(proposal.title) ? '' : '.'} ${proposal.outdated ?? proposal.why}`;
    tree.view.description = proposal && `${place} of ${plural(all.length, 'proposal')}`;
    tree.refresh();
  }

  return [tree, reviewer.onDidMove(update), session.onDidChangeProposals(update)];
}
