import { Option } from 'commander';
import { NightjarError } from '../../base/errors';
import { CONFIG_FILE } from '../../project/config';
import { command, projectFor, type AddCommands, type CommonOptions } from '../command';
import { colors, output, plain } from '../output';

interface Options extends CommonOptions {
  team?: boolean;
  undo?: boolean;
}

export const addDismiss: AddCommands = program => {
  command(program, 'dismiss [keys...]', 'silence findings until their lines change; alone, list those you have')
    .option('--team', `record it in ${CONFIG_FILE}, for everyone`)
    .addOption(new Option('--undo', 'show them again').conflicts('team'))
    .action((keys: string[], options: Options) =>
      keys.length === 0 ? list(options) : (options.undo ? showAgain : dismiss)(keys, options),
    );
};

async function dismiss(keys: string[], options: Options): Promise<void> {
  const project = projectFor(options);
  const [{ checkProject }, { dismissForMe, dismissForTeam }] = await Promise.all([
    import('../../checks/check'),
    import('../../checks/dismissals'),
  ]);
  const { findings } = await checkProject(project);
  const dismissed = [...new Set(keys)].map(key => {
    const finding = findings.find(found => found.key === key);
    if (finding) return finding;
    throw new NightjarError(`No finding has the key ${key}. \`nightjar check\` shows each key after its rule.`);
  });
  for (const finding of dismissed) (options.team ? dismissForTeam : dismissForMe)(project, finding);
  output(options, { dismissed }, () => dismissed.map(({ rule, message }) => plain(`Dismissed ${rule}: ${message}`)));
}

async function showAgain(keys: string[], options: Options): Promise<void> {
  const project = projectFor(options);
  const { listDismissals, undismiss } = await import('../../checks/dismissals');
  const undone = listDismissals(project).filter(({ key }) => keys.includes(key));
  const missing = keys.find(key => !undone.some(dismissal => dismissal.key === key));
  if (missing !== undefined) {
    throw new NightjarError(`You have not dismissed ${missing}. To take back a team's dismissal, edit ${CONFIG_FILE}.`);
  }
  undismiss(project, keys);
  output(options, { undone }, () => undone.map(({ key }) => plain(`${key} is no longer dismissed.`)));
}

async function list(options: Options): Promise<void> {
  if (options.team ?? options.undo) throw new NightjarError('Give the key of a finding.');
  const dismissed = (await import('../../checks/dismissals')).listDismissals(projectFor(options));
  output(options, { dismissed }, () =>
    dismissed.length === 0
      ? ['You have dismissed nothing. `nightjar check` shows the key of each finding after its rule.']
      : dismissed.map(({ key, rule = '', file = '' }) => `${colors.yellow(plain(key))}  ${plain(`${rule}  ${file}`)}`),
  );
}
