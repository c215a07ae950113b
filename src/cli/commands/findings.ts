/** The commands that take the key of a finding. */
import { Option } from 'commander';
import { NightjarError } from '../../base/errors';
import { apiFor, command, type AddCommands, type CommonOptions } from '../command';
import { colors, output, plain } from '../output';
import { renderProposals } from '../render-proposal';

interface DismissOptions extends CommonOptions {
  team?: boolean;
  undo?: boolean;
}

export const addFindingCommands: AddCommands = program => {
  command(program, 'propose <key>', 'propose a repair for one finding, also for a hint; changes nothing').action(
    propose,
  );
  command(program, 'dismiss [keys...]', 'silence findings until their lines change; alone, list those you have')
    .option('--team', 'record it in .nightjar.json, for everyone')
    .addOption(new Option('--undo', 'show them again').conflicts('team'))
    .action((keys: string[], options: DismissOptions) =>
      keys.length === 0 ? list(options) : (options.undo ? showAgain : dismiss)(keys, options),
    );
  command(program, 'still-true <key>', 'record that an entry which a finding doubts still holds').action(stillTrue);
};

async function propose(key: string, options: CommonOptions): Promise<void> {
  const { rule, proposals, why } = await apiFor(options).findings.proposeFix(key);
  if (proposals.length === 0) {
    const silence = rule === 'changed-code' ? 'still-true' : 'dismiss';
    throw new NightjarError(
      why ?? `No safe edit is known for this. Edit the note yourself, or run \`nightjar ${silence} ${key}\`.`,
    );
  }
  output(options, { proposals }, () => renderProposals(proposals, { diff: true }));
}

async function dismiss(keys: string[], options: DismissOptions): Promise<void> {
  const dismissed = await apiFor(options).findings.dismiss(keys, { team: options.team });
  output(options, { dismissed }, () => dismissed.map(({ rule, message }) => plain(`Dismissed ${rule}: ${message}`)));
}

async function showAgain(keys: string[], options: DismissOptions): Promise<void> {
  const undone = await apiFor(options).findings.showAgain(keys);
  output(options, { undone }, () => undone.map(({ key }) => plain(`${key} is no longer dismissed.`)));
}

async function list(options: DismissOptions): Promise<void> {
  if (options.team ?? options.undo) throw new NightjarError('Give the key of a finding.');
  const dismissed = await apiFor(options).findings.listDismissals();
  output(options, { dismissed }, () =>
    dismissed.length === 0
      ? ['You have dismissed nothing. `nightjar check` shows the key of each finding after its rule.']
      : dismissed.map(({ key, rule = '', file = '' }) => `${colors.yellow(plain(key))}  ${plain(`${rule}  ${file}`)}`),
  );
}

async function stillTrue(key: string, options: CommonOptions): Promise<void> {
  await apiFor(options).findings.stillTrue(key);
  output(options, { confirmed: key }, () => ['Recorded, until the entry or its code changes.']);
}
