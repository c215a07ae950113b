import { Option } from 'commander';
import type { Scope } from '../../dream/reflect/scope';
import { command, projectFor, type AddCommands, type CommonOptions } from '../command';

export interface DreamFlags extends CommonOptions, Scope {
  ifDue?: boolean;
}

export const addDream: AddCommands = program => {
  command(program, 'dream [dir]', 'propose repairs, and lessons from past sessions; changes nothing')
    .option('--since <day>', 'read the sessions from this day on (YYYY-MM-DD, local time)')
    .option('--day <day>', 'read the sessions of this day')
    .addOption(new Option('--if-due', 'dream only if the schedule says so, as for cron').conflicts(['since', 'day']))
    .action(async (dir: string | undefined, flags: DreamFlags) => {
      const { runDream } = await import('../run-dream');
      await runDream(projectFor(flags, dir), flags);
    });
};
