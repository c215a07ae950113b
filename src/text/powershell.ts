/** PowerShell's commands, written out so that the parser of Bash finds the same programs and arguments. */

const HERE_STRING = /@(['"])\r?\n(?:[^\n]*\n)*?\1@/;
const COMMENT = /<#[^]*?(?:#>|$)|(?<!#)#.*/;
const LINE_JOIN = /`\r?\n/;
/** What ends a command or opens another. That takes in `&`, which calls the word after it, and `$x =`. */
const BREAK = /[\n;|&(){}]|\$[\w:]+ *=/;
const QUOTED = /'[^']*'|"(?:[^"`]|`[^])*"/;
const WORD = new RegExp(`(?:${QUOTED.source}|\`.|[^\\s;|&(){}'"\`])+`);
const SKIPPED = [HERE_STRING, COMMENT, LINE_JOIN].map(({ source }) => source).join('|');
const TOKEN = new RegExp(`${SKIPPED}|(?<end>${BREAK.source})|(?<word>${WORD.source})`, 'g');
const QUOTED_PART = new RegExp(QUOTED.source, 'g');
/** Between double quotes, `$(…)` still runs. */
const SUBEXPRESSION = /(?<!`)\$\(([^()]*)\)/g;
const REMOVERS = ['remove-item', 'rm', 'ri', 'del', 'erase', 'rd', 'rmdir'];

/** What a shell tool of the agent was given, in the one language that is parsed. */
export const inBash = (shell: 'powershell' | undefined, script: string): string =>
  shell === 'powershell' ? asBash(script) : script;

export function asBash(script: string): string {
  const commands: string[][] = [[]];
  const inStrings: string[] = [];
  const unquoted = (part: string): string => {
    if (part.startsWith('"')) for (const [, inner = ''] of part.matchAll(SUBEXPRESSION)) inStrings.push(asBash(inner));
    return part.slice(1, -1);
  };
  for (const { groups: { end, word } = {} } of script.matchAll(TOKEN)) {
    if (end !== undefined) commands.push([]);
    else if (word !== undefined) commands.at(-1)?.push(word.replace(QUOTED_PART, unquoted));
  }
  return [
    ...inStrings,
    ...commands
      .flatMap(words => [words, startedBy(words)])
      .filter(words => words.length > 0)
      .map(commandLine),
  ].join('\n');
}

function startedBy([name = '', ...args]: string[]): string[] {
  if (name.toLowerCase() !== 'start-process') return [];
  const words = args.filter(arg => !/^-(?:FilePath|ArgumentList|Wait|NoNewWindow)$/i.test(arg));
  return words.flatMap((word, at) => (at === 0 ? word : word.split(/[ ,]/).filter(Boolean)));
}

function commandLine([name = '', ...args]: string[]): string {
  const program = name.toLowerCase();
  // PowerShell takes any start of an option's name.
  const words = REMOVERS.includes(program)
    ? ['rm', ...args.map(arg => arg.replace(/^-r(?:e[a-z]*)?$/i, '-r').replace(/^-fo[a-z]*$/i, '-f'))]
    : [program, ...args];
  return words.map(word => (/^>>?$/.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`)).join(' ');
}
