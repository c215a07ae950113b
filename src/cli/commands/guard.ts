import { Option } from 'commander';
import type { GuardList } from '../../app/guards';
import { apiFor, command, type AddCommands } from '../command';
import { colors, EXIT, output, plain } from '../output';
import { renderChanged, renderReplay } from '../render-notes';

export const addGuardCommands: AddCommands = program => {
  const guard = program.command('guard').description('list, add and remove what the agent may not do');

  command(guard, 'list', 'list the guards', { isDefault: true }).action(async options => {
    const { descriptions, ...list } = await apiFor(options).guards.listGuards();
    output(options, list, () => renderList({ ...list, descriptions }));
  });

  command(guard, 'add <pattern>', 'replay a guard against past sessions, then add it; quote the pattern')
    .option('--edit', 'the pattern is a glob of files, not the start of a command')
    .option('--ask', 'ask you each time instead of blocking')
    .option('--why <reason>', 'what the agent is told')
    .option('--force', 'add it even if the replay holds it back')
    .addOption(new Option('--dry-run', 'only replay it').conflicts('force'))
    .action(async (pattern, options) => {
      const { edit, ask, why = '', dryRun } = options;
      const wanted = { on: edit ? 'edit' : 'command', pattern, action: ask ? 'ask' : 'deny', reason: why } as const;
      const { summary, ...result } = await apiFor(options).guards.addGuard(wanted, options);
      const { replay, added } = result;
      const heldBack = colors.yellow('Held back. If that habit is the very fault, add it with --force.');
      output(options, result, () => [
        ...renderReplay(summary, replay),
        ...(added ? renderChanged(result) : replay.heldBack ? [heldBack] : []),
      ]);
      if (!added && !dryRun) process.exitCode = EXIT.problems;
    });

  command(guard, 'remove <guard>', 'remove a guard, by its id or pattern').action(async (name, options) => {
    output(options, await apiFor(options).guards.removeGuard(name), renderChanged);
  });
};

function renderList({ guards, descriptions, faults, hookInstalled }: GuardList): string[] {
  const rows = guards.map(
    (guard, at) => `${plain(guard.id)}  ${plain(descriptions[at] ?? '')}  ${colors.dim(plain(guard.reason))}`,
  );
  const idle = hookInstalled ? [] : ['They have no effect until you run `nightjar hooks install guard`.'];
  const listed = rows.length > 0 ? [...rows, ...idle.map(colors.yellow)] : ['There are no guards.'];
  return [...listed, ...faults.map(fault => colors.red(plain(fault)))];
}
