/** Make, just and Task: files that are lists of recipes. */
import { safeLoad } from 'js-yaml';
import { splitLines } from '../../base/text';
import type { Declarations, Task } from './types';
import { at, entriesAt, textAt } from './values';

/** `a b: prerequisites`, but no `a := value`. */
const MAKE_RULE = /^([^\s:=#][^:=#]*):(?!:?=)/;
const JUST_RECIPE = /^(?:alias ([\w-]+) *:=|@?([\w-]+)(?: [^:]*)?:(?!=))/;

export function readMakefile(text: string): Declarations {
  const tasks = readRecipes(text, line => MAKE_RULE.exec(line)?.[1]?.trim().split(/\s+/) ?? []);
  const isComputed = ({ name }: Task): boolean => /[%$]/.test(name);
  return {
    tasks: tasks.filter(task => !isComputed(task) && !task.name.startsWith('.')),
    moreTasks: tasks.some(isComputed) || /^[-s]?include /m.test(text),
    patterns: tasks.map(({ name }) => name).filter(name => name.includes('%')),
  };
}

export function readJustfile(text: string): Declarations {
  const tasks = readRecipes(text, line => {
    const [, alias, recipe] = JUST_RECIPE.exec(line) ?? [];
    const name = alias ?? recipe;
    return name === undefined ? [] : [name];
  });
  return { tasks, moreTasks: /^(import|mod)\b/m.test(text) };
}

export function readTaskfile(text: string): Declarations {
  const yaml: unknown = safeLoad(text);
  // Only the first command is kept: YAML aliases can make a whole task enormous.
  const tasks = entriesAt(yaml, 'tasks').flatMap(([name, task]) => [
    { name, body: textAt(task, 'cmds', '0') },
    ...entriesAt(task, 'aliases').map(([, alias]) => ({ name: textAt(alias), body: '' })),
  ]);
  return { tasks, moreTasks: at(yaml, 'includes') !== undefined };
}

/** A recipe's body is the indented lines below its names. */
function readRecipes(text: string, namesOn: (line: string) => string[]): Task[] {
  const recipes: { names: string[]; body: string[] }[] = [];
  for (const line of splitLines(text)) {
    if (/^\s/.test(line)) recipes.at(-1)?.body.push(line.trim());
    else if (line !== '' && !line.startsWith('#')) recipes.push({ names: namesOn(line), body: [] });
  }
  return recipes.flatMap(({ names, body }) => {
    const commands = body.join('\n').trim();
    return names.map(name => ({ name, body: commands }));
  });
}
