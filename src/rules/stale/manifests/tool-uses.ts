/** Where an entry says that the project is worked on with some tool. */
import { rememberingEach } from '../../../base/collections';
import { matchesInProse } from '../../../memory/prose';
import type { Entry } from '../../../memory/types';
import { TOOLS, type Tool } from '../../../repo/manifests/tools';
import type { Words } from '../outdated';
import { commandsIn, commandsOfTool, type Command } from './commands';

export interface ToolUse extends Words {
  entry: Entry;
  tool: Tool;
  /** Absent where the tool is only named. */
  command?: Command;
  /** Were it true, the repository would show it. Otherwise only a history that had the tool proves it false. */
  needsTrace: boolean;
}

const BY_COMMAND = new Map(TOOLS.flatMap(tool => commandsOfTool(tool).map(name => [name, tool])));
const NAME = new RegExp(`(?<![\\w@/.-])(?:${[...BY_COMMAND.keys()].join('|')})(?![\\w/-]|\\.\\w)`, 'gi');

const USED =
  /\b(?:(?:uses?|using|prefers?)(?: only)?|(?:managed|formatted|linted|tested|run|runs|built|written) (?:by|with|in|on|via)) +$/i;
const LABELLED =
  /\b(?:package manager|test (?:runner|framework)|formatter|linter|build tool|tests|testing|formatting|linting) *(?: is|:|\|) +$/i;
const JOB_FOLLOWS = /^ +(?:is (?:the|our) |for )(?:package|dependenc|(?:unit )?test|format|lint)/i;

/** What a package manager does to this project. The rest, such as `npm publish`, works in any project. */
const PROJECT_VERBS = /^(install|i|ci|sync|add|remove|uninstall|lock|update|run|test|start|build|shell|ensure)$/;
const ELSEWHERE = /^(-g|--(global|prefix|user|dry-run|no-save|target))\b/;

export const usesOf = rememberingEach((entry: Entry): ToolUse[] => {
  const run = commandsIn(entry).flatMap(command => {
    const tool = BY_COMMAND.get(command.program);
    if (!tool || !actsOnProject(tool, command)) return [];
    const { line, column, text } = command;
    return { entry, tool, command, line, column, text, needsTrace: leavesTrace(tool, command) };
  });
  const commands = [...run, ...commandsIn(entry).filter(({ args }) => args.length > 0)];
  const named = (entry.text.search(NAME) < 0 ? [] : matchesInProse(entry, NAME)).flatMap(({ at, before, after }) => {
    const tool = BY_COMMAND.get(at.text.toLowerCase());
    if (!tool || commands.some(({ line, column }) => line === at.line && column === at.column)) return [];
    const isUsed = LABELLED.test(before) || JOB_FOLLOWS.test(after) || (!tool.commonWord && USED.test(before));
    return isUsed ? { entry, tool, ...at, needsTrace: leavesTrace(tool) } : [];
  });
  return [...run, ...named];
});

/** Every place where the entry names the tool or one of its files, whatever it says of it. */
export function namesOf(entry: Entry, tool: Tool): Words[] {
  const pattern = new RegExp(`\\b(?:${commandsOfTool(tool).join('|')})\\b`, 'gi');
  return entry.spans.flatMap(({ text, line, column }) => [
    ...[...text.matchAll(pattern)].map(match => ({ text: match[0], line, column: column + match.index })),
    ...(tool.files?.test(text) && text.search(pattern) < 0 ? [{ text, line, column }] : []),
  ]);
}

function actsOnProject(tool: Tool, { args, folder }: Command): boolean {
  if (/^([/~$]|\.\.)/.test(folder ?? '') || args.some(({ text }) => ELSEWHERE.test(text))) return false;
  const [verb] = args;
  if (tool.job !== 'package manager') return verb !== undefined || !tool.commonWord;
  // pip installs tools for any project. Only a list of requirements makes it this project's manager.
  if (tool.id === 'pip') return args.some(({ text }) => /^requirements[\w.-]*\.txt$/.test(text));
  const takesScripts = tool.id === 'yarn' || tool.id === 'pnpm';
  if (!verb) return false;
  return PROJECT_VERBS.test(verb.text) || (takesScripts && !/^(dlx|create|publish|global|audit|-)/.test(verb.text));
}

function leavesTrace(tool: Tool, command?: Command): boolean {
  if (tool.id === 'pip' || tool.commonWord) return false;
  if (tool.job === 'build tool') return true;
  // Outside JavaScript, a formatter or test runner is often installed once for all projects.
  if (tool.job !== 'package manager') return tool.language === 'JavaScript';
  if (!command || tool.language !== 'JavaScript') return !(tool.id === 'uv' || tool.id === 'bun');
  // `npm run` works under any manager, and `npm install a-name` may be advice to the package's users.
  const [verb, ...rest] = command.args.map(({ text }) => text);
  return /^(install|i|ci)$/.test(verb ?? '') && rest.every(text => text.startsWith('-'));
}
