/** Which programs a shell command starts. It is only parsed, so what a variable, an alias or a script holds is unknown. */
import { forEachChild, parse, type Command, type CommandArgument, type SyntaxNode } from 'unbash';
import { asBash } from './powershell';

export interface Invocation {
  /** Without its folder. */
  program: string;
  /** Without their quotes. */
  args: string[];
  /** The files that its output is redirected to. */
  outputs?: string[];
}

/** Programs that start another, each with its options that take a value. */
const WRAPPERS: Record<string, RegExp | undefined> = {
  sudo: /^-[ugCDhpRT]$/,
  env: /^-[uC]$/,
  nice: /^-n$/,
  timeout: /^-[sk]$/,
  xargs: /^-[InPLsdEa]$/,
  npx: /^(?:-p|--package)$/,
  uvx: /^--(?:from|with|python)$/,
  'uv run': /^(?:-p|--(?:with|python|project|directory|package|group|extra|env-file))$/,
  ...Object.fromEntries(
    ['command', 'exec', 'time', 'nohup', 'bunx', 'python -m', 'python3 -m', 'bundle exec']
      .concat('npm exec', 'pnpm exec', 'yarn exec', 'pnpm dlx', 'yarn dlx', 'poetry run', 'pipenv run', 'pdm run')
      .map(name => [name, undefined]),
  ),
};
const SHELL = /^(?:ba|z|da|k)?sh$/;
/** Each with the option that its command follows. cmd.exe parts commands much as PowerShell does. */
const WINDOWS_SHELLS: Record<string, RegExp | undefined> = {
  cmd: /^\/\/?[ck]$/i,
  powershell: /^-c(?:ommand)?$/i,
  pwsh: /^-c(?:ommand)?$/i,
  'invoke-expression': undefined,
  iex: undefined,
};
/** A setting, or how long `timeout` waits. */
const NO_PROGRAM = /^(?:-|\w+=|[\d.]+[smhd]?$)/;
const WINDOWS_ENDING = /\.(?:exe|cmd|bat)$/i;
const DEEPEST = 8;

/** In order, with those inside substitutions and `sh -c`. A wrapper such as `sudo` is followed by what it starts. */
export function invocationsIn(script: string, depth = 0): Invocation[] {
  return commandsUnder(parse(script)).flatMap(command =>
    startedBy(wordsOf(command).map(valueOf), inputOf(command), depth).map(each => ({
      ...each,
      outputs: [...(each.outputs ?? []), ...outputsOf(command)],
    })),
  );
}

/** Where the words of each command stand in the script. A wrapper is followed by what it starts. */
export function commandPositions(script: string): { pos: number; end: number }[][] {
  const unwrapped = (words: CommandArgument[], depth: number): CommandArgument[][] => {
    const [name, ...args] = words.map(valueOf);
    if (name === undefined || depth > DEEPEST) return [];
    const inner = wrappedBy({ program: programOf(name), args });
    return [words, ...unwrapped(words.slice(words.length - inner.length), depth + 1)];
  };
  return commandsUnder(parse(script)).flatMap(command => unwrapped(wordsOf(command), 0));
}

function commandsUnder(node: SyntaxNode, found: Command[] = []): Command[] {
  if (node.type === 'Command') found.push(node);
  forEachChild(node, child => void commandsUnder(child, found));
  return found;
}

const wordsOf = ({ name, args }: Command): CommandArgument[] => (name ? [name, ...args] : []);
const valueOf = (word: CommandArgument): string => (word.type === 'Word' ? word.value : word.text);

function startedBy([name, ...args]: string[], input: string | undefined, depth: number): Invocation[] {
  if (name === undefined || depth > DEEPEST) return [];
  const invocation = { program: programOf(name), args };
  const script = scriptOf(invocation, input);
  const inner =
    script === undefined ? startedBy(wrappedBy(invocation), input, depth + 1) : invocationsIn(script, depth + 1);
  return [invocation, ...inner];
}

/** Windows ignores the letter case, so a name with one of its endings is given in lower case. */
function programOf(file: string): string {
  const name = file.replace(/^.*[\\/]/, '');
  return WINDOWS_ENDING.test(name) ? name.replace(WINDOWS_ENDING, '').toLowerCase() : name;
}

function inputOf({ redirects }: Command): string | undefined {
  const here = redirects.findLast(redirect => redirect.type !== 'Redirect');
  return here?.type === 'HereDoc' ? here.body.text : here?.target?.value;
}

function outputsOf({ redirects }: Command): string[] {
  return redirects.flatMap(
    each => (each.type === 'Redirect' && /^&?>[>|]?$/.test(each.operator) && each.target?.value) || [],
  );
}

function scriptOf({ program, args }: Invocation, input: string | undefined): string | undefined {
  if (program === 'eval') return args.join(' ');
  if (Object.hasOwn(WINDOWS_SHELLS, program)) {
    const option = WINDOWS_SHELLS[program];
    const start = option ? args.findIndex(arg => option.test(arg)) + 1 : 0;
    return asBash(args.slice(start).join(' '));
  }
  if (!SHELL.test(program)) return undefined;
  const option = args.findIndex(arg => /^-[abd-z]*c[a-z]*$/.test(arg));
  if (option >= 0) return args[option + 1];
  return args.every(arg => arg.startsWith('-')) ? input : undefined;
}

function wrappedBy({ program, args }: Invocation): string[] {
  const exec = program === 'find' ? args.findIndex(arg => /^-exec(?:dir)?$/.test(arg)) : -1;
  if (exec >= 0) return args.slice(exec + 1);
  const name = [`${program} ${args[0] ?? ''}`, program].find(each => Object.hasOwn(WRAPPERS, each));
  // `command -v` only looks a program up.
  if (name === undefined || (program === 'command' && /^-v$/i.test(args[0] ?? ''))) return [];
  const rest = name === program ? args : args.slice(1);
  const start = rest.findIndex((arg, at) => !NO_PROGRAM.test(arg) && !WRAPPERS[name]?.test(rest[at - 1] ?? ''));
  return start < 0 ? [] : rest.slice(start);
}
