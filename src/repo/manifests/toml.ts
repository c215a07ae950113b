/** The manifests of Python and Rust. */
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

export function readCargoToml(text: string): Declarations {
  const toml = parse(text);
  const tables = [toml, at(toml, 'workspace')];
  return {
    runtimes: tables.flatMap(table => runtime('rust', textAt(table, 'package', 'rust-version'), '>=')),
    dependencies: tables
      .flatMap(table => ['dependencies', 'dev-dependencies'].flatMap(key => requirementsAt(table, key)))
      // Cargo reads a bare number as a caret range.
      .map(({ name, version }) => ({ name, version: version.replace(/^(?=\d)/, '^') })),
  };
}

export function readCargoConfig(text: string): Declarations {
  return { tasks: tasksAt(parse(text), 'alias'), moreTasks: true };
}

export function readRustToolchain(text: string): Declarations {
  return { runtimes: runtime('rust', textAt(parse(text), 'toolchain', 'channel')) };
}
