import { TEST_WORDS } from '../../agents/session';
import type { Site } from '../../project/project';
import { launcherCommand } from '../../state/hook-setup/command';
import type { HookEvent } from '../events';
import type { Feature } from '../feature';
import type { FinishedRun } from '../records/betting';

export const bet: Feature = {
  summary: 'Has the agent predict each test run. A dream asks about the surprises.',
  experimental: true,
  on: {
    PreToolUse: {
      actions: ['run'],
      async handle({ call }, site) {
        if (!TEST_WORDS.test(call.command ?? '') || !(await betting()).lacksBet(site, call)) return undefined;
        // The PowerShell that comes with Windows has no `&&`.
        const then = call.shell === 'powershell' ? ';' : '&&';
        return {
          block:
            'The user wants a prediction before every test run. Run the command again with this in front, and say red ' +
            `only if you do expect a failure:\n${launcherCommand(site)} bet green 'why you expect it' ${then} `,
        };
      },
    },
    PostToolUse: {
      actions: ['run'],
      handle(event, site) {
        const { stdout = '', stderr = '', backgroundTaskId } = event.tool_response ?? {};
        const goesOn = event.tool_input.run_in_background === true || backgroundTaskId !== undefined;
        return settle(site, event, goesOn ? undefined : { hasFailed: false, output: `${stderr}\n${stdout}` });
      },
    },
    PostToolUseFailure: {
      actions: ['run'],
      handle: (event, site) =>
        settle(site, event, event.is_interrupt ? undefined : { hasFailed: true, output: event.error }),
    },
  },
};

async function settle(
  site: Site,
  { session_id: session, call }: HookEvent<'PostToolUse' | 'PostToolUseFailure'>,
  ending: FinishedRun['ending'],
): Promise<undefined> {
  if (TEST_WORDS.test(call.command ?? '')) await (await betting()).settleBet(site, { ...call, session, ending });
}

async function betting(): Promise<typeof import('../records/betting')> {
  return (await import('../slow-work')).betting();
}
