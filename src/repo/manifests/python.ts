import { parse } from 'smol-toml';
import { splitLines } from '../../base/text';
import type { Declarations, Requirement } from './types';
import { at, entriesAt, requirementsAt, runtime, tasksAt, textAt } from './values';

const TASK_TABLES = [
  ['project', 'scripts'],
  ['tool', 'poetry', 'scripts'],
  ['tool', 'pdm', 'scripts'],
  ['tool', 'poe', 'tasks'],
  ['tool', 'hatch', 'envs', 'default', 'scripts'],
];

/** `name[extra] >= 1.2`, up to a marker or a comment. */
const REQUIREMENT = /^(?<name>[a-z\d][\w.-]*)(?:\[[^\]]*\])? *(?<version>[<>=~!][^;#]*)?/i;

export function readPyproject(text: string): Declarations {
  const toml = parse(text);
  const poetry = at(toml, 'tool', 'poetry');
  const lists = [
    at(toml, 'project', 'dependencies'),
    at(toml, 'tool', 'uv', 'dev-dependencies'),
    ...entriesAt(toml, 'project', 'optional-dependencies').map(([, list]) => list),
    ...entriesAt(toml, 'dependency-groups').map(([, list]) => list),
  ];
  return {
    tasks: TASK_TABLES.flatMap(keys => tasksAt(toml, ...keys)),
    moreTasks: true,
    runtimes: runtime('python', textAt(toml, 'project', 'requires-python') || textAt(poetry, 'dependencies', 'python')),
    dependencies: [
      ...lists.flatMap(list => entriesAt(list)).flatMap(([, spec]) => readRequirement(textAt(spec))),
      ...requirementsAt(poetry, 'dependencies'),
      ...requirementsAt(poetry, 'dev-dependencies'),
      ...entriesAt(poetry, 'group').flatMap(([, group]) => requirementsAt(group, 'dependencies')),
    ],
    tools: entriesAt(toml, 'tool').map(([name]) => name),
  };
}

export function readPipfile(text: string): Declarations {
  const toml = parse(text);
  return {
    tasks: tasksAt(toml, 'scripts'),
    moreTasks: true,
    runtimes: runtime('python', textAt(toml, 'requires', 'python_version')),
    dependencies: ['packages', 'dev-packages'].flatMap(key => requirementsAt(toml, key)),
  };
}

export function readRequirementsTxt(text: string): Declarations {
  return { dependencies: splitLines(text).flatMap(readRequirement) };
}

function readRequirement(spec: string): Requirement[] {
  const { name, version = '' } = REQUIREMENT.exec(spec.trim())?.groups ?? {};
  return name ? [{ name: name.toLowerCase(), version: version.trim() }] : [];
}
