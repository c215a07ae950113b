import path from 'node:path';
import { Option } from 'commander';
import type { Imported } from '../../app/types';
import { NightjarError } from '../../base/errors';
import { apiFor, command, repeatable, type AddCommands, type CommonOptions } from '../command';
import { confirmInTerminal } from '../model-flags';
import { output, plain, shownPath } from '../output';
import { renderProposals } from '../render-proposal';

const STORE = ['--store <dir>', 'the folder of the store to compare with (default: auto memory)'] as const;

export const addImport: AddCommands = program => {
  command(program, 'import <dir>', 'turn a reorganised copy of a store into proposals')
    .option(...STORE)
    .action(async (dir, flags) => {
      printImported(flags, await apiFor(flags).dream.importCopy(path.resolve(dir), flags.store));
    });

  command(program, 'managed [memory-store]', "run a dream through Anthropic's Dreams API and import its output")
    .option('--session <id>', "a managed session to read (repeatable; default: the store's newest 100)", repeatable)
    .option('--instructions <text>', 'steer the dream')
    .addOption(
      new Option('--job <id>', 'pick up a job that was started earlier').conflicts(['session', 'instructions']),
    )
    .option(...STORE)
    .option('--yes', 'start the job without asking')
    .action(async (memoryStore, flags) => {
      const { job, session: sessions, instructions, store, yes } = flags;
      const source = memoryStore === undefined ? job && { job } : !job && { memoryStore, sessions, instructions };
      if (!source) throw new NightjarError('Name either a managed memory store, or a job with --job.');
      const result = await apiFor(flags).dream.dreamThroughApi({ source, store }, confirmInTerminal(yes));
      const { outputStore, usage } = result;
      printImported(flags, result, [
        `Output store ${plain(outputStore)}: ${usage.inputTokens} tokens in and ${usage.outputTokens} out.`,
      ]);
    });
};

function printImported(flags: CommonOptions, result: Imported, lead: string[] = []): void {
  output(flags, result, ({ store, proposals, left }) => [
    ...lead,
    ...left.map(({ title, why }) => plain(`Not in the review now: ${title} (${why})`)),
    ...(proposals.length > 0 ? renderProposals(proposals) : [plain(`Nothing to propose for ${shownPath(store)}.`)]),
  ]);
}
