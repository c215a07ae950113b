import { NightjarError } from '../../base/errors';
import { command, projectFor, type AddCommands, type CommonOptions } from '../command';
import { output } from '../output';
import { renderProposals } from '../render-proposal';

const NO_FIX =
  'No finding has that key, or no safe edit is known for it. `nightjar check --hints` shows each key after its rule.';

export const addPropose: AddCommands = program => {
  command(program, 'propose <key>', 'propose a repair for one finding, also for a hint; changes nothing').action(
    async (key: string, options: CommonOptions) => {
      const project = projectFor(options);
      const { quickFix } = await import('../../dream/retidy');
      const { proposals, outcomes } = await quickFix(project, key);
      if (proposals.length === 0) throw new NightjarError(outcomes[0]?.why ?? NO_FIX);
      output(options, { proposals }, shown => renderProposals(project, shown.proposals, { diff: true }));
    },
  );
};
