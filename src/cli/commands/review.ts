import type { Outcome } from '../../app/types';
import { NightjarError } from '../../base/errors';
import { plural } from '../../base/text';
import { apiFor, command, type AddCommands, type CommonOptions } from '../command';
import { EXIT, output, warn } from '../output';
import { partNumbers } from '../questions';
import { renderOutcome, renderProposals } from '../render-proposal';

interface DecideOptions extends CommonOptions {
  all?: boolean;
  choice?: string;
  text?: string;
  part?: number[];
  duplicate?: boolean;
  reason?: string;
}

export const addReviewCommands: AddCommands = program => {
  command(program, 'proposals [ids...]', 'list the open proposals, or show some in full')
    .option('--diff', 'show reasons, evidence and diffs')
    .action(showProposals);
  command(program, 'review', 'go through the proposals as diffs, and decide on each').action(review);
  command(program, 'accept [ids...]', 'apply proposals to memory')
    .option('--all', 'accept every mechanical proposal')
    .option('--choice <id>', 'answer a question with one of its choices')
    .option('--text <answer>', 'answer a question that takes a typed answer')
    .option('--part <numbers>', 'take only these parts of a proposal, such as 1,3', partNumbers)
    .action(acceptProposals);
  command(program, 'reject [ids...]', 'turn proposals down until their lines change')
    .option('--all', 'reject every open proposal')
    .option('--duplicate', 'count them as something that memory holds already')
    .option('--reason <text>', 'say why, for the record')
    .action(rejectProposals);
  command(program, 'undo [id]', 'take back the last accept, or any decision by its id').action(undoAccept);
  command(program, 'invalid <id>', 'record that an accepted proposal was wrong')
    .option('--reason <text>', 'say why, for the record')
    .option('--undo', 'also take it back')
    .action(markAsInvalid);
};

async function showProposals(ids: string[], options: CommonOptions & { diff?: boolean }): Promise<void> {
  const { proposals, waiting } = await apiFor(options).review.showProposals(ids.length > 0 ? ids : undefined);
  const diff = options.diff ?? ids.length > 0;
  output(options, { proposals, waiting }, shown => renderProposals(shown.proposals, { waiting, diff }));
}

async function review(options: CommonOptions): Promise<void> {
  const { ReviewSession } = await import('../review-session');
  const prompts = options.json ? process.stderr : process.stdout;
  const say = (lines: string[]): void => (options.json ? warn(lines.join('\n')) : output({}, lines, shown => shown));
  const result = await new ReviewSession(apiFor(options).review, { say, prompts }).run();
  output(options, result, ({ accepted, rejected, open }) =>
    accepted.length + rejected.length + open === 0
      ? ['No open proposals. `nightjar dream` looks for some.']
      : ['', `${accepted.length} accepted, ${rejected.length} rejected, ${open} still open.`],
  );
  setStatus(result);
}

async function acceptProposals(ids: string[], options: DecideOptions): Promise<void> {
  const { all, choice, text, part } = options;
  checkTargets(ids, options);
  if ((choice ?? text ?? part) !== undefined && ids.length !== 1)
    throw new NightjarError(`An answer belongs to one proposal. Give ${all ? 'its' : 'one'} id.`);
  const { review } = apiFor(options);
  const outcome = await (all
    ? review.acceptAllMechanical()
    : part
      ? review.acceptParts(ids[0] ?? '', part)
      : review.acceptProposals(ids.map(id => ({ id, choice, text }))));
  const { open } = outcome;
  output(options, { accepted: outcome.done, failed: outcome.failed, open }, ({ accepted, failed }) => [
    ...renderOutcome('Accepted', { done: accepted, failed }),
    wayBack(accepted),
    ...(open > 0 ? [`${plural(open, 'other proposal waits', 'other proposals wait')} for \`nightjar review\`.`] : []),
  ]);
  setStatus(outcome);
}

function wayBack(accepted: Outcome['done']): string {
  if (accepted.length === 0) return 'Nothing was accepted.';
  if (accepted.some(({ files }) => files.length > 0)) return '`nightjar undo` takes this back.';
  return 'Memory stays as it is. `nightjar undo ID` reopens the proposal.';
}

async function rejectProposals(ids: string[], options: DecideOptions): Promise<void> {
  checkTargets(ids, options);
  const outcome = await apiFor(options).review.reject(options.all ? 'all' : ids, options);
  output(options, { rejected: outcome.done, failed: outcome.failed }, ({ rejected, failed }) =>
    rejected.length + failed.length === 0
      ? ['No open proposals.']
      : [...renderOutcome('Rejected', { done: rejected, failed }), '`nightjar undo ID` reopens one.'],
  );
  setStatus(outcome);
}

async function undoAccept(id: string | undefined, options: CommonOptions): Promise<void> {
  const outcome = await apiFor(options).review.undo(id);
  output(options, { undone: outcome.done, failed: outcome.failed }, ({ undone, failed }) =>
    undone.length + failed.length === 0
      ? ['There is nothing to undo.']
      : renderOutcome('Undid', { done: undone, failed }),
  );
  setStatus(outcome);
}

async function markAsInvalid(id: string, options: DecideOptions & { undo?: boolean }): Promise<void> {
  const { review } = apiFor(options);
  const marked = await review.markInvalid(id, options.reason);
  const outcome = options.undo ? await review.undo(marked.id) : { done: [], failed: [] };
  output(options, { invalid: marked, undone: outcome.done, failed: outcome.failed }, ({ invalid, undone, failed }) => [
    ...renderOutcome('Marked invalid', { done: [invalid], failed: [] }),
    ...renderOutcome('Undid', { done: undone, failed }),
    ...(options.undo ? [] : [`It is still in memory. \`nightjar undo ${invalid.id}\` takes it out.`]),
  ]);
  setStatus(outcome);
}

function checkTargets(ids: string[], { all = false }: DecideOptions): void {
  if (all && ids.length > 0) throw new NightjarError('Give ids or --all, not both.');
  if (!all && ids.length === 0) throw new NightjarError('Give the ids that `nightjar proposals` lists, or --all.');
}

function setStatus({ failed }: Pick<Outcome, 'failed'>): void {
  if (failed.length > 0) process.exitCode = EXIT.problems;
}
