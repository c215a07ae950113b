/** The commands that take the key of a finding. */
import { Option } from 'commander';
import { NightjarError } from '../../base/errors';
import { apiFor, command, type AddCommands } from '../command';
import { colors, orElse, output, plain } from '../output';
import { renderProposals } from '../render-proposal';

const NOTHING_DISMISSED = 'You have dismissed nothing. `nightjar check` shows the key of each finding after its rule.';

export const addFindingCommands: AddCommands = program => {
  command(program, 'propose <key>', 'propose a repair for one finding, also for a hint; changes nothing').action(
    async (key, options) => {
      const { rule, proposals, why } = await apiFor(options).findings.proposeFix(key);
      const silence = rule === 'changed-code' ? 'still-true' : 'dismiss';
      const advice = `No safe edit is known for this. Edit the note yourself, or run \`nightjar ${silence} ${key}\`.`;
      if (proposals.length === 0) throw new NightjarError(why ?? advice);
      output(options, { proposals }, () => renderProposals(proposals, { diff: true }));
    },
  );

  command(program, 'dismiss [keys...]', 'silence findings until their lines change; alone, list those you have')
    .option('--team', 'record it in .nightjar.json, for everyone')
    .addOption(new Option('--undo', 'show them again').conflicts('team'))
    .action(async (keys, options) => {
      if (keys.length === 0 && (options.team ?? options.undo)) throw new NightjarError('Give the key of a finding.');
      const { findings } = apiFor(options);
      if (keys.length === 0) {
        const dismissed = await findings.listDismissals();
        const rows = dismissed.map(
          ({ key, rule = '', file = '' }) => `${colors.yellow(plain(key))}  ${plain(`${rule}  ${file}`)}`,
        );
        output(options, { dismissed }, () => orElse(rows, NOTHING_DISMISSED));
      } else if (options.undo) {
        const undone = await findings.showAgain(keys);
        output(options, { undone }, () => undone.map(({ key }) => plain(`${key} is no longer dismissed.`)));
      } else {
        const dismissed = await findings.dismiss(keys, { team: options.team });
        output(options, { dismissed }, () =>
          dismissed.map(({ rule, message }) => plain(`Dismissed ${rule}: ${message}`)),
        );
      }
    });

  command(program, 'still-true <key>', 'record that an entry which a finding doubts still holds').action(
    async (key, options) => {
      await apiFor(options).findings.stillTrue(key);
      output(options, { confirmed: key }, () => ['Recorded, until the entry or its code changes.']);
    },
  );
};
