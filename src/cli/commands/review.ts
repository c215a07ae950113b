import type { Outcome } from '../../app/types';
import { NightjarError } from '../../base/errors';
import { plural } from '../../base/text';
import { apiFor, command, type AddCommands, type CommonOptions } from '../command';
import { EXIT, orElse, output } from '../output';
import { partNumbers } from '../questions';
import { renderOutcome, renderProposals } from '../render-proposal';

export const addReviewCommands: AddCommands = program => {
  command(program, 'proposals [ids...]', 'list the open proposals, or show some in full')
    .option('--diff', 'show reasons, evidence and diffs')
    .action(async (ids, options) => {
      const { proposals, waiting } = await apiFor(options).review.showProposals(ids.length > 0 ? ids : undefined);
      const diff = options.diff ?? ids.length > 0;
      output(options, { proposals, waiting }, () => renderProposals(proposals, { waiting, diff }));
    });

  command(program, 'review', 'go through the proposals as diffs, and decide on each').action(async options => {
    const { ReviewSession } = await import('../review-session');
    const result = await new ReviewSession(apiFor(options).review, options.json).run();
    const { accepted, rejected, open } = result;
    const tally = `${accepted.length} accepted, ${rejected.length} rejected, ${open} still open.`;
    const wasEmpty = accepted.length + rejected.length + open === 0;
    report(options, { ...result }, wasEmpty ? ['No open proposals. `nightjar dream` looks for some.'] : ['', tally]);
  });

  command(program, 'accept [ids...]', 'apply proposals to memory')
    .option('--all', 'accept every mechanical proposal')
    .option('--choice <id>', 'answer a question with one of its choices')
    .option('--text <answer>', 'answer a question that takes a typed answer')
    .option('--part <numbers>', 'take only these parts of a proposal, such as 1,3', partNumbers)
    .action(async (ids, options) => {
      const { all, choice, text, part } = options;
      checkTargets(ids, all);
      if ((choice ?? text ?? part) !== undefined && ids.length !== 1)
        throw new NightjarError(`An answer belongs to one proposal. Give ${all ? 'its' : 'one'} id.`);
      const { review } = apiFor(options);
      const acceptNamed = (): ReturnType<typeof review.acceptProposals> =>
        part ? review.acceptParts(ids[0] ?? '', part) : review.acceptProposals(ids.map(id => ({ id, choice, text })));
      const { done, failed, open } = await (all ? review.acceptAllMechanical() : acceptNamed());
      report(options, { accepted: done, failed, open }, [
        ...renderOutcome('Accepted', { done, failed }),
        wayBack(done),
        ...(open > 0
          ? [`${plural(open, 'other proposal waits', 'other proposals wait')} for \`nightjar review\`.`]
          : []),
      ]);
    });

  command(program, 'reject [ids...]', 'turn proposals down until their lines change')
    .option('--all', 'reject every open proposal')
    .option('--duplicate', 'count them as something that memory holds already')
    .option('--reason <text>', 'say why, for the record')
    .action(async (ids, options) => {
      checkTargets(ids, options.all);
      const { done, failed } = await apiFor(options).review.reject(options.all ? 'all' : ids, options);
      const rows = renderOutcome('Rejected', { done, failed });
      const last = rows.length > 0 ? '`nightjar undo ID` reopens one.' : 'No open proposals.';
      report(options, { rejected: done, failed }, [...rows, last]);
    });

  command(program, 'undo [id]', 'take back the last accept, or any decision by its id').action(async (id, options) => {
    const { done, failed } = await apiFor(options).review.undo(id);
    const rows = renderOutcome('Undid', { done, failed });
    report(options, { undone: done, failed }, orElse(rows, 'There is nothing to undo.'));
  });

  command(program, 'invalid <id>', 'record that an accepted proposal was wrong')
    .option('--reason <text>', 'say why, for the record')
    .option('--undo', 'also take it back')
    .action(async (id, options) => {
      const { review } = apiFor(options);
      const invalid = await review.markInvalid(id, options.reason);
      const { done, failed } = options.undo ? await review.undo(invalid.id) : { done: [], failed: [] };
      report(options, { invalid, undone: done, failed }, [
        ...renderOutcome('Marked invalid', { done: [invalid], failed: [] }),
        ...renderOutcome('Undid', { done, failed }),
        ...(options.undo ? [] : [`It is still in memory. \`nightjar undo ${invalid.id}\` takes it out.`]),
      ]);
    });
};

function wayBack(accepted: Outcome['done']): string {
  if (accepted.length === 0) return 'Nothing was accepted.';
  if (accepted.some(({ files }) => files.length > 0)) return '`nightjar undo` takes this back.';
  return 'Memory stays as it is. `nightjar undo ID` reopens the proposal.';
}

function checkTargets(ids: string[], all = false): void {
  if (all && ids.length > 0) throw new NightjarError('Give ids or --all, not both.');
  if (!all && ids.length === 0) throw new NightjarError('Give the ids that `nightjar proposals` lists, or --all.');
}

/** A decision that failed also fails the command. */
function report(
  options: CommonOptions,
  result: Pick<Outcome, 'failed'> & Record<string, unknown>,
  lines: string[],
): void {
  output(options, result, () => lines);
  if (result.failed.length > 0) process.exitCode = EXIT.problems;
}
