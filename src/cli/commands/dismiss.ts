import { NightjarError } from '../../base/errors';
import { command, projectFor, type AddCommands, type CommonOptions } from '../command';
import { output, plain } from '../output';

export const addDismiss: AddCommands = program => {
  command(program, 'dismiss <key...>', 'silence findings until their lines change')
    .option('--team', 'record it in .nightjar.json, for everyone')
    .action(async (keys: string[], options: CommonOptions & { team?: boolean }) => {
      const project = projectFor(options);
      const [{ checkProject }, { dismissForMe, dismissForTeam }] = await Promise.all([
        import('../../checks/check'),
        import('../../checks/dismissals'),
      ]);
      const { findings } = await checkProject(project);
      const dismissed = keys.map(key => {
        const finding = findings.find(found => found.key === key);
        if (!finding)
          throw new NightjarError(`No finding has the key ${key}. \`nightjar check\` shows each key after its rule.`);
        return finding;
      });
      for (const finding of dismissed) (options.team ? dismissForTeam : dismissForMe)(project, finding);
      output(options, { dismissed }, () =>
        dismissed.map(({ rule, message }) => plain(`Dismissed ${rule}: ${message}`)),
      );
    });
};
