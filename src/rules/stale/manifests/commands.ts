/** The shell commands in an entry, and the scripts or targets that they run. */
import { rememberingEach } from '../../../base/collections';
import type { Entry, Span } from '../../../memory/types';
import { TOOLS, type Tool } from '../../../repo/manifests/tools';
import type { TaskList } from '../../../repo/manifests/types';
import { commandPositions } from '../../../text/shell';
import type { Words } from '../outdated';

export interface TaskCall {
  command: Command;
  list: TaskList;
  name: Words;
  /** The folder whose manifest is meant, where the command says. */
  folder?: string;
  /** Only a task can be meant. In `yarn tsc`, a program of that name would do too. */
  onlyTask: boolean;
}

interface Runner {
  list: TaskList;
  /** The subcommands that a task's name follows. */
  verbs?: string[];
  /** Which names are tasks without such a verb. */
  bare?: (name: string) => boolean;
  /** It falls back on programs: always, or only without a verb. */
  runsPrograms?: 'always' | 'bare';
  /** Every argument is a task. */
  several?: boolean;
}

const any = (): boolean => true;
const except = (builtIn: string): ((name: string) => boolean) => {
  const names = new Set(builtIn.split(' '));
  return name => !names.has(name);
};
const MANAGER_VERBS =
  'add audit bin cache ci config create dedupe dlx exec help i info init install link list ls outdated pack patch ' +
  'prune publish rebuild remove rm setup store uninstall unlink up update upgrade version view why workspaces x';

const RUNNERS = new Map<string, Runner>([
  ['npm', { list: 'npm', verbs: ['run', 'run-script'], bare: name => name === 'test' || name === 'start' }],
  ['pnpm', { list: 'npm', verbs: ['run'], bare: except(`${MANAGER_VERBS} deploy`), runsPrograms: 'bare' }],
  ['yarn', { list: 'npm', verbs: ['run'], bare: except(MANAGER_VERBS), runsPrograms: 'always' }],
  ['bun', { list: 'npm', verbs: ['run'], bare: except(`${MANAGER_VERBS} test build`), runsPrograms: 'always' }],
  ['deno', { list: 'deno', verbs: ['task'] }],
  ['composer', { list: 'composer', verbs: ['run', 'run-script'], bare: except(MANAGER_VERBS), runsPrograms: 'bare' }],
  ['make', { list: 'make', bare: any, several: true }],
  ['just', { list: 'just', bare: any }],
  ['task', { list: 'task', bare: any }],
  ['rake', { list: 'rake', bare: any, several: true }],
  ['rails', { list: 'rake', bare: name => name.includes(':') }],
  ['poe', { list: 'python', bare: any }],
  ...['uv', 'poetry', 'pdm', 'pipenv', 'hatch'].map((id): [string, Runner] => [id, { list: 'python', verbs: ['run'] }]),
  ['cargo', { list: 'cargo', bare: except(`${MANAGER_VERBS} bench build check clean clippy doc fmt run test`) }],
  ...['gradle', 'gradlew'].map((id): [string, Runner] => [id, { list: 'gradle', bare: any, several: true }]),
]);

const FOLDER_OPTION = /^(-C|--(prefix|dir|directory|cwd|working-dir))$/;
const VALUE_OPTION = /^(-F|--filter|--workspace|workspace|--with|--group|--extra)$/;
/** Another file is read, or a missing task is no error. */
const UNJUDGED_OPTION = /^(-f|--(file|justfile|taskfile|if-present))(=|$)/;
/** Placeholders, patterns, paths and file names do not pass. */
const TASK_NAME = /^\p{L}[\p{L}\p{N}_-]*(:[\p{L}\p{N}_-]+)*$/u;
const PLACEHOLDER = /^([A-Z_]+|x+|foo|bar|script|target|command|cmd|name)$/;

/** Its `text` is as written, from the program to the last argument. */
export interface Command extends Words {
  /** Without a folder: `./gradlew` gives `gradlew`. */
  program: string;
  args: Words[];
  /** Where a `cd` before it went. */
  folder?: string;
}

const SHELLS = new Set(['', 'sh', 'bash', 'zsh', 'fish', 'shell', 'console', 'powershell', 'text']);
/** What a note adds to a command: a prompt before it, and a remark after it. */
const AROUND_COMMAND = /^[$>] |(?<!\S)(?:\/\/|[—–→]) .*/g;
/** The shell would read `<name>` as two redirections. */
const ANGLE_BRACKETS = /<[^<>]{1,60}>/g;
const LONGEST_COMMAND = 1000;

export function runsTask(command: string): boolean {
  return RUNNERS.has(command.split(' ', 1)[0] ?? '');
}

export function taskCallsOf(command: Command): TaskCall[] {
  const runner = RUNNERS.get(command.program);
  if (!runner || command.args.some(({ text }) => UNJUDGED_OPTION.test(text))) return [];
  const { operands, folder } = readOptions(command);
  const hasVerb = runner.verbs?.includes(operands[0]?.text ?? '') ?? false;
  const names = operands.slice(hasVerb ? 1 : 0).slice(0, runner.several ? undefined : 1);
  const mayBeProgram = runner.runsPrograms === 'always' || (runner.runsPrograms === 'bare' && !hasVerb);
  return names
    .filter(({ text }) => TASK_NAME.test(text) && !PLACEHOLDER.test(text) && (hasVerb || runner.bare?.(text)))
    .map(name => ({ command, list: runner.list, name, folder, onlyTask: !mayBeProgram || name.text.includes(':') }));
}

function readOptions({ program, args, folder }: Command): { operands: Words[]; folder?: string } {
  const operands: Words[] = [];
  const rest = [...args];
  for (let word = rest.shift(); word && word.text !== '--'; word = rest.shift()) {
    const [option = '', value] = word.text.split('=');
    const isWorkspace = option === '-w' && program === 'npm';
    if (FOLDER_OPTION.test(option)) folder = value ?? rest.shift()?.text;
    else if (value === undefined && (VALUE_OPTION.test(option) || isWorkspace)) rest.shift();
    else if (value === undefined && !option.startsWith('-')) operands.push(word);
  }
  return { operands, folder };
}

/** Most code in a note is no command, and is not worth parsing. */
const MAY_RUN = new RegExp(`\\b(?:cd|${[...RUNNERS.keys(), ...TOOLS.flatMap(commandsOfTool)].join('|')})\\b`);

/** Those in its code spans and code blocks that may run a task or a tool. */
export const commandsIn = rememberingEach((entry: Entry): Command[] => {
  const isBlock = entry.kind === 'code';
  if (isBlock && !SHELLS.has(entry.language?.toLowerCase() ?? '')) return [];
  const commands: Command[] = [];
  let folder: string | undefined;
  for (const span of entry.spans) {
    if (span.kind !== 'code' || span.text.length > LONGEST_COMMAND || !MAY_RUN.test(span.text)) continue;
    if (!isBlock) folder = undefined;
    for (const command of commandsOf(span)) {
      if (command.program === 'cd') folder = command.args[0]?.text;
      else commands.push({ ...command, folder });
    }
  }
  return commands;
});

export function commandsOfTool({ id, commands = [] }: Tool): string[] {
  return [id, ...commands];
}

function commandsOf({ text, line, column }: Span): Command[] {
  const script = text
    .replace(AROUND_COMMAND, ({ length }) => ' '.repeat(length))
    .replace(ANGLE_BRACKETS, ({ length }) => '_'.repeat(length));
  return commandPositions(script).flatMap(words => {
    const [first, ...args] = words.map(({ pos, end }) => ({ text: text.slice(pos, end), line, column: column + pos }));
    if (!first) return [];
    const program = first.text.replace(/^(\.\/)?(bin\/)?/, '');
    return { text: text.slice(words[0]?.pos, words.at(-1)?.end), line, column: first.column, program, args };
  });
}
