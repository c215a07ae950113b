import type { HookListing } from '../../app/hooks';
import type { LogEntry } from '../../app/types';
import { NightjarError } from '../../base/errors';
import { apiFor, command, positiveCount, type AddCommands, type CommonOptions } from '../command';
import { colors, EXIT, orElse, output, plain } from '../output';
import { renderReplay } from '../render-notes';
import { renderOutcome, renderProposal } from '../render-proposal';

type ChangeOptions = CommonOptions & { all?: boolean; yes?: boolean };

const YES = ['--yes', 'accept the proposal at once'] as const;
const OUTCOME_COLORS = { said: colors.green, blocked: colors.yellow, failed: colors.red };

export const addHookCommands: AddCommands = program => {
  const hooks = program.command('hooks').description("bring memory into the agent's sessions when it is needed");

  command(hooks, 'list', 'list the hooks, and which are installed', { isDefault: true }).action(async options => {
    output(options, await apiFor(options).hooks.listHooks(), renderListing);
  });

  command(hooks, 'install <names...>', "propose to add hooks to the agent's local settings")
    .option(...YES)
    .action((names, options) => change('install', names, options));

  command(hooks, 'remove [names...]', 'propose to take hooks out again')
    .option(...YES)
    .option('--all', 'remove every hook')
    .action((names, options) => change('remove', names, options));

  command(hooks, 'log', 'show what the hooks said, blocked and failed at')
    .option('--failures', 'show failures only')
    .option('--limit <count>', 'show this many of the latest entries', positiveCount, 20)
    .action(async options => {
      const entries = await apiFor(options).hooks.hookLog(options);
      output(options, { entries }, () => orElse(entries.flatMap(renderEntry), 'Nothing is in the log.'));
    });

  command(hooks, 'replay <command>', 'run a hook command against past tool calls, which are not executed')
    .option('--matcher <tools>', 'only the calls of these tools, such as Bash or "Edit|Write"')
    .option('--last <count>', 'how many of the latest sessions (default: 100)', positiveCount)
    .action(async (hook, options) => {
      const { replay, summary } = await apiFor(options).hooks.replayHook(hook, options);
      const verdict = replay.heldBack ? [colors.yellow('A guard that stopped this much would be held back.')] : [];
      output(options, replay, () => [...renderReplay(summary, replay), ...verdict]);
    });

  // For the help and for wrong options only: `cli.ts` serves the command before any of this is loaded.
  program
    .command('hook <names...>')
    .description('serve one event from standard input (the agent runs this)')
    .exitOverride(() => process.exit(EXIT.done));
};

async function change(verb: 'install' | 'remove', names: string[], options: ChangeOptions): Promise<void> {
  if (Boolean(options.all) === names.length > 0) throw new NightjarError('Name hooks, or give --all, but not both.');
  const { hooks, review } = apiFor(options);
  const named = options.all ? (await hooks.listHooks()).hooks.map(({ name }) => name) : names;
  const proposal = await hooks.proposeHooks({ [verb]: named });
  const outcome = proposal && options.yes ? await review.acceptProposals([{ id: proposal.id }]) : undefined;
  const result = { proposal: proposal ?? null, accepted: outcome?.done ?? [], failed: outcome?.failed ?? [] };
  output(options, result, () => {
    if (!proposal) return ['The settings are already as you asked.'];
    const next = `Nothing has changed yet. \`nightjar accept ${proposal.id}\` applies this.`;
    return [...renderProposal(proposal), '', ...(outcome ? renderOutcome('Accepted', outcome) : [next])];
  });
  if (result.failed.length > 0) process.exitCode = EXIT.problems;
}

function renderListing({ hooks, remarks }: HookListing): string[] {
  const width = Math.max(...hooks.map(({ name }) => name.length));
  return [
    ...hooks.map(({ name, summary, experimental, installed }) => {
      const state = installed ? colors.green('on ') : colors.dim('off');
      return `${state}  ${colors.bold(name.padEnd(width))}  ${summary}${experimental ? colors.dim(' Experimental.') : ''}`;
    }),
    '',
    ...remarks.map(remark => colors.yellow(plain(remark))),
    '`nightjar hooks install NAME...` and `nightjar hooks remove NAME...` propose a change.',
  ];
}

function renderEntry({ at, outcome, hook = 'hook', event, session, text }: LogEntry): string[] {
  const occasion = [event, session && `session ${session.slice(0, 8)}`].filter(Boolean).join(', ');
  const time = new Date(at).toLocaleString('sv');
  return [
    `${colors.dim(time)}  ${colors.bold(plain(hook))} ${OUTCOME_COLORS[outcome](outcome)}  ${colors.dim(plain(occasion))}`,
    plain(text).replace(/^/gm, '  '),
  ];
}
