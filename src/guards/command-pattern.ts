/** A pattern is the start of a command, such as `git push --force`. It matches however the rest is spelled. */
import type { ToolUse } from '../agents/session';
import { inBash } from '../text/powershell';
import { invocationsIn, type Invocation } from '../text/shell';

/** Spellings of one option or subcommand, by the command that they belong to. The first stands for the others. */
const SYNONYMS: Record<string, string[][] | undefined> = {
  'git push': [
    ['--force', '-f'],
    ['--delete', '-d'],
  ],
  'git commit': [
    ['--no-verify', '-n'],
    ['--all', '-a'],
  ],
  'git add': [
    ['--all', '-A'],
    ['--force', '-f'],
  ],
  'git clean': [['--force', '-f']],
  rm: [
    ['--recursive', '-r', '-R'],
    ['--force', '-f'],
  ],
  npm: [
    ['install', 'i', 'add'],
    ['--global', '-g'],
  ],
};
const ONLY_LOOKS = ['--help', '--dry-run'];
const OPTION = /^--?[A-Za-z][\w-]*(?:=|$)/;
/** `-rf` is two options. A longer one is more likely a word, as in `find -delete`. */
const CLUSTER = /^-[A-Za-z]{2,4}$/;

/** The one program that a pattern names, with its arguments. */
export function parsePattern(pattern: string): Invocation | undefined {
  return /[;&|<>`$()\n]/.test(pattern) ? undefined : invocationsIn(pattern)[0];
}

export function matchesCommand(pattern: string, { command = '', shell }: ToolUse): boolean {
  const wanted = parsePattern(inBash(shell, pattern));
  return wanted !== undefined && invocationsIn(inBash(shell, command)).some(given => matches(wanted, given));
}

function matches(wanted: Invocation, given: Invocation): boolean {
  if (wanted.program !== given.program) return false;
  const subcommand = wanted.args.find(arg => !OPTION.test(arg));
  const synonyms = [wanted.program, `${wanted.program} ${subcommand ?? ''}`].flatMap(name =>
    Object.hasOwn(SYNONYMS, name) ? (SYNONYMS[name] ?? []) : [],
  );
  const usual = (word: string): string => synonyms.find(group => group.includes(word))?.[0] ?? word;
  const [needed, present] = [optionsOf(wanted).map(usual), optionsOf(given).map(usual)];
  const has = (option: string): boolean => present.some(each => each === option || each.startsWith(`${option}=`));
  if (!needed.every(has) || ONLY_LOOKS.some(option => has(option) && !needed.includes(option))) return false;

  const words = wanted.args.filter(arg => !OPTION.test(arg)).map(usual);
  const args = given.args.map(arg => (OPTION.test(arg) ? arg : usual(arg)));
  return (
    words.length === 0 || firstWords(args).some(at => args[at] === words[0] && appearInOrder(words, args.slice(at)))
  );
}

function optionsOf({ program, args }: Invocation): string[] {
  const end = args.indexOf('--');
  const isForcedRef = (arg: string): boolean => program === 'git' && args.includes('push') && arg.startsWith('+');
  return args
    .slice(0, end < 0 ? undefined : end)
    .map(arg => (isForcedRef(arg) ? '--force' : arg))
    .filter(arg => OPTION.test(arg))
    .flatMap(option => (CLUSTER.test(option) ? Array.from(option.slice(1), letter => `-${letter}`) : option));
}

/** Where the subcommand may stand. A word after an option, as in `git -C app push`, may be that option's value. */
function firstWords(args: string[]): number[] {
  const mayBeValue = (at: number): boolean => /^-(?!-no-|-$)[^=]+$/.test(args[at - 1] ?? '');
  const places = [...args.keys()].filter(at => !args[at]?.startsWith('-'));
  const certain = places.findIndex(at => !mayBeValue(at));
  return certain < 0 ? places : places.slice(0, certain + 1);
}

function appearInOrder(words: string[], args: string[]): boolean {
  let from = 0;
  return words.every(word => (from = args.indexOf(word, from) + 1) > 0);
}
