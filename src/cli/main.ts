import { Command, CommanderError, Help } from 'commander';
import { description, version } from '../../package.json';
import { codeOf, messageOf, NightjarError } from '../base/errors';
import { COMMANDS } from './commands';
import { layOutHelp } from './help';
import { EXIT, warn } from './output';

const program = new Command('nightjar').description(description).version(version).exitOverride();
// Every command has options, and saying so in each row would make the descriptions wrap.
program.configureHelp({ subcommandTerm: each => new Help().subcommandTerm(each).replace(' [options]', '') });
for (const add of COMMANDS) add(program);
layOutHelp(program);

// A reader such as `head` may close the pipe early.
process.stdout.on('error', error => process.exit(codeOf(error) === 'EPIPE' ? process.exitCode : EXIT.couldNotRun));

program.parseAsync().catch((error: unknown) => {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? EXIT.done : EXIT.couldNotRun;
    return;
  }
  const hasPlainCause = error instanceof NightjarError || codeOf(error) !== undefined;
  const stack = error instanceof Error && !hasPlainCause ? error.stack : undefined;
  warn(`nightjar: ${stack ?? messageOf(error)}`);
  process.exitCode = EXIT.couldNotRun;
});
