import path from 'node:path';
import { Option } from 'commander';
import { NightjarError } from '../../base/errors';
import type { Imported } from '../../dream/copy/import';
import { displayPath, type Project } from '../../project/project';
import { command, projectFor, type AddCommands, type CommonOptions } from '../command';
import { output, plain, warn } from '../output';

interface ImportFlags extends CommonOptions {
  store?: string;
}

interface ManagedFlags extends ImportFlags {
  session?: string[];
  instructions?: string;
  job?: string;
  yes?: boolean;
}

const STORE = ['--store <dir>', 'the folder of the store to compare with (default: auto memory)'] as const;

export const addImport: AddCommands = program => {
  command(program, 'import <dir>', 'turn a reorganised copy of a store into proposals')
    .option(...STORE)
    .action(async (dir: string, flags: ImportFlags) => {
      const project = projectFor(flags);
      const { importFolder } = await import('../../dream/copy/import');
      await printImported(project, flags, importFolder(project, path.resolve(dir), flags.store));
    });

  command(program, 'managed [memory-store]', "run a dream through Anthropic's Dreams API and import its output")
    .option(
      '--session <id>',
      "a managed session to read (repeatable; default: the store's newest 100)",
      (id: string, earlier?: string[]) => [...(earlier ?? []), id],
    )
    .option('--instructions <text>', 'steer the dream')
    .addOption(
      new Option('--job <id>', 'pick up a job that was started earlier').conflicts(['session', 'instructions']),
    )
    .option(...STORE)
    .option('--yes', 'start the job without asking')
    .action(runManaged);
};

async function runManaged(memoryStore: string | undefined, flags: ManagedFlags): Promise<void> {
  const { job, session: sessions, instructions, store, yes } = flags;
  const source = memoryStore === undefined ? job && { job } : !job && { memoryStore, sessions, instructions };
  if (!source) throw new NightjarError('Name either a managed memory store, or a job with --job.');
  const project = projectFor(flags);
  const { dreamManaged } = await import('../../dream/copy/managed');
  const { confirmInTerminal, interruptible } = await import('../model-flags');
  const onStatus = (id: string, status: string): void => warn(`The job ${id} is ${status}.`);
  const result = await interruptible(signal =>
    dreamManaged(project, { source, store, confirm: confirmInTerminal(yes), onStatus, signal }),
  );
  const { outputStore, usage } = result;
  await printImported(project, flags, result, [
    `Output store ${plain(outputStore)}: ${usage.inputTokens} tokens in and ${usage.outputTokens} out.`,
  ]);
}

async function printImported(
  project: Project,
  flags: CommonOptions,
  result: Imported,
  lead: string[] = [],
): Promise<void> {
  const { renderProposals } = await import('../render-proposal');
  output(flags, result, ({ store, proposals, left }) => [
    ...lead,
    ...left.map(({ title, why }) => plain(`Not in the review now: ${title} (${why})`)),
    ...(proposals.length > 0
      ? renderProposals(project, proposals)
      : [plain(`Nothing to propose for ${displayPath(project, store)}.`)]),
  ]);
}
