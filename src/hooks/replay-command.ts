/** Runs a hook command that the user names against past tool calls. The command is run; the calls never are. */
import { exec } from 'node:child_process';
import { NightjarError } from '../base/errors';
import { excerpt } from '../base/text';
import { replay, type Judge, type Replay } from '../guards/replay';
import type { Project } from '../project/project';

export interface CommandReplayOptions {
  /** A tool's name, or a regular expression for whole names, as in the agent's settings. */
  matcher?: string;
  last?: number;
}

const TIME_LIMIT_SECONDS = 10;
const REFUSED = 2;

export function replayCommand(project: Project, command: string, options: CommandReplayOptions): Promise<Replay> {
  const matcher = matcherOf(options.matcher);
  const judge: Judge = (call, session) =>
    stops(project, command, {
      hook_event_name: 'PreToolUse',
      session_id: session.id,
      transcript_path: session.file,
      cwd: session.cwd ?? project.checkout,
      tool_name: call.tool,
      tool_input: call.input,
      tool_use_id: call.callId,
    });
  return replay(project, judge, { last: options.last, covers: ({ tool }) => matcher.test(tool) });
}

function matcherOf(matcher = '*'): RegExp {
  try {
    return new RegExp(matcher === '*' || matcher === '' ? '' : `^(?:${matcher})$`);
  } catch {
    throw new NightjarError(`--matcher: ${matcher} is not a regular expression.`);
  }
}

/** A hook that cannot run would seem to block nothing, so that ends the replay. */
function stops({ checkout, surroundings }: Project, command: string, event: object): Promise<boolean> {
  const env = { ...surroundings.env, CLAUDE_PROJECT_DIR: checkout };
  return new Promise((resolve, reject) => {
    const child = exec(command, { cwd: checkout, env, timeout: TIME_LIMIT_SECONDS * 1000 }, (error, stdout, stderr) => {
      if (error?.killed) reject(new NightjarError(`The hook took more than ${TIME_LIMIT_SECONDS} seconds.`));
      else if (!error || error.code === REFUSED) resolve(error !== null || printsRefusal(stdout));
      // `grep -q … && exit 2` ends with 1 and in silence when it has no objection.
      else if (error.code === 1 && stderr.trim() === '') resolve(false);
      else reject(new NightjarError(`The hook failed with status ${error.code ?? '?'}. ${excerpt(stderr, 300)}`));
    });
    child.stdin?.on('error', () => undefined).end(JSON.stringify(event));
  });
}

function printsRefusal(stdout: string): boolean {
  try {
    const said = JSON.parse(stdout) as { decision?: string; hookSpecificOutput?: { permissionDecision?: string } };
    return said.decision === 'block' || ['deny', 'ask'].includes(said.hookSpecificOutput?.permissionDecision ?? '');
  } catch {
    return false;
  }
}
