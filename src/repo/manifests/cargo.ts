import { parse } from 'smol-toml';
import type { Declarations } from './types';
import { at, requirementsAt, runtime, tasksAt, textAt } from './values';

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
