/** How the agent is told to run Nightjar, and how such an entry is known again. */
import path from 'node:path';
import type { Surroundings } from '../../base/surroundings';
import { nightjarHome, type Site } from '../../project/site';

/** With `args` the agent starts `command` itself. Without, it hands it to a shell. */
export interface HookCommand {
  command: string;
  args?: string[];
}

const PLAIN = /^[\w/:.+@-]+$/;
const SHELL_FORM = /^(?:'.*\/bin\/nightjar'|\S*\/bin\/nightjar) hook((?: [a-z-]+)+)$/;
/** The space gets the path quoted, which keeps cmd.exe from reading an `&` or a bracket in it. */
const HOOK_BATCH = 'nightjar hook.cmd';
/** No AutoRun command, and with `call` in front cmd.exe leaves the quotes alone. */
const RUN_BATCH = ['/d', '/c', 'call'];

export function launcherFile(surroundings: Surroundings): string {
  return path.join(nightjarHome(surroundings), 'bin', 'nightjar');
}

/** The file that the agent's settings name. Windows need not have a shell that runs the launcher itself. */
export function hookScript(surroundings: Surroundings): string {
  const launcher = launcherFile(surroundings);
  return surroundings.platform === 'win32' ? path.join(path.dirname(launcher), HOOK_BATCH) : launcher;
}

export function hookCommand({ surroundings }: Pick<Site, 'surroundings'>, names: readonly string[]): HookCommand {
  const { env, platform } = surroundings;
  if (platform !== 'win32') return { command: [launcherCommand({ surroundings }), 'hook', ...names].join(' ') };
  // By its full path, or a cmd.exe in the project would be found first.
  const command = path.win32.join(env.SystemRoot ?? env.SYSTEMROOT ?? 'C:\\Windows', 'System32', 'cmd.exe');
  return { command, args: [...RUN_BATCH, hookScript(surroundings), ...names] };
}

/** The features that an entry of either form runs. Nothing if it is not Nightjar's. */
export function namesIn({ command, args }: Partial<Record<keyof HookCommand, unknown>>): string[] | undefined {
  if (!Array.isArray(args)) return SHELL_FORM.exec(String(command))?.[1]?.trim().split(' ');
  const [script = '', ...names] = args.slice(RUN_BATCH.length).map(String);
  return path.win32.basename(script) === HOOK_BATCH ? names : undefined;
}

/** The word by which the agent's shell runs any Nightjar command. PowerShell finds `nightjar.cmd` by it. */
export function launcherCommand({ surroundings }: Pick<Site, 'surroundings'>): string {
  const file = launcherFile(surroundings);
  if (surroundings.platform !== 'win32' || /[$`]/.test(file)) return shellWord(file);
  // PowerShell would print a word that starts with a quotation mark, instead of running it.
  return file.replaceAll(path.sep, '/').replace(/[^/]+/g, name => (PLAIN.test(name) ? name : `"${name}"`));
}

/** Git Bash takes forward slashes. */
export function shellWord(file: string): string {
  const word = file.replaceAll(path.sep, '/');
  return PLAIN.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`;
}
