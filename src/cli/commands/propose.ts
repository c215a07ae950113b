import { NightjarError } from '../../base/errors';
import { command, projectFor, type AddCommands, type CommonOptions } from '../command';
import { output } from '../output';
import { renderProposals } from '../render-proposal';

export const addPropose: AddCommands = program => {
  command(program, 'propose <key>', 'propose a repair for one finding, also for a hint; changes nothing').action(
    async (key: string, options: CommonOptions) => {
      const project = projectFor(options);
      const { quickFix } = await import('../../dream/retidy');
      const { finding, proposals, outcomes } = await quickFix(project, key);
      if (!finding)
        throw new NightjarError(`No finding has the key ${key}. \`nightjar check --hints\` shows the keys.`);
      if (proposals.length === 0) {
        const silence = finding.rule === 'changed-code' ? 'still-true' : 'dismiss';
        const noFix = `No safe edit is known for this. Edit the note yourself, or run \`nightjar ${silence} ${key}\`.`;
        throw new NightjarError(outcomes[0]?.why ?? noFix);
      }
      output(options, { proposals }, shown => renderProposals(project, shown.proposals, { diff: true }));
    },
  );
};
