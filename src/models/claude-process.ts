/** Finding and running the user's own Claude Code client. No shell is involved on any platform. */
import { execFile } from 'node:child_process';
import path from 'node:path';
import { NightjarError } from '../base/errors';
import { isFile, readText } from '../base/files';
import { findProgram } from '../base/programs';
import type { Surroundings } from '../base/surroundings';
import { ModelFailure } from './model';

const TIME_LIMIT_MINUTES = 15;
const OUTPUT_LIMIT = 64 * 1024 * 1024;
/** The line of an npm launcher that starts the real program: `"%dp0%\node_modules\…\claude.exe" %*`. */
const LAUNCHED = /"%~?dp0%?\\([^"]+)" +%\*/;

/** A program and its leading arguments. */
export type CommandLine = [string, ...string[]];

/** The one on the PATH, or else the one that Claude's editor extension brings along. */
export function claudeProgram(surroundings: Surroundings): string | undefined {
  const { claudeExtension, platform, trusted } = surroundings;
  const onPath = findProgram('claude', surroundings, ['.exe', '.cmd']);
  if (onPath !== undefined || claudeExtension === undefined || !trusted) return onPath;
  return ['native-binary', `native-binaries/${platform}-${process.arch}`]
    .map(dir => path.join(claudeExtension, 'resources', dir, platform === 'win32' ? 'claude.exe' : 'claude'))
    .find(isFile);
}

export function findClaude(surroundings: Surroundings): CommandLine {
  const program = claudeProgram(surroundings);
  if (program === undefined) throw new NightjarError('The `claude` program is not on the PATH. Install Claude Code.');
  if (!program.endsWith('.cmd')) return [program];

  // Only cmd.exe can run claude.cmd, and it would mangle the schema and the prompt. Start what that file starts.
  const target = LAUNCHED.exec(readText(program) ?? '')?.[1];
  if (target === undefined) throw new NightjarError(`${program} is not an npm launcher. Put claude.exe on the PATH.`);
  const file = path.join(path.dirname(program), ...target.split('\\'));
  return file.endsWith('.exe') ? [file] : [findProgram('node', surroundings) ?? process.execPath, file];
}

interface Run {
  args: string[];
  input: string;
  cwd: string;
  env: Surroundings['env'];
  signal?: AbortSignal;
}

/** Resolves to the standard output whatever the exit status, since the client reports API errors there. */
export function runClaude([program, ...leading]: CommandLine, { args, input, cwd, env, signal }: Run): Promise<string> {
  const limits = { timeout: TIME_LIMIT_MINUTES * 60_000, maxBuffer: OUTPUT_LIMIT };
  return new Promise((resolve, reject) => {
    const options = { cwd, env, signal, windowsHide: true, ...limits };
    const child = execFile(program, [...leading, ...args], options, (error, stdout, stderr) => {
      if (signal?.aborted) reject(new ModelFailure('cancelled'));
      else if (error?.killed) reject(new ModelFailure('unavailable', `no answer in ${TIME_LIMIT_MINUTES} minutes`));
      else if (error && !stdout.trim())
        reject(new ModelFailure('unavailable', `claude: ${stderr || (error.code ?? error.signal ?? '')}`));
      else resolve(stdout);
    });
    // A client that ends before it has read its input is reported above, by its exit.
    child.stdin?.on('error', () => undefined).end(input);
  });
}
