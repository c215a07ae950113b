/** Reading parsed JSON, TOML and YAML of unknown shape. What is not there, or not of the type, is empty. */
import type { Requirement, Task } from './types';

export function at(value: unknown, ...keys: string[]): unknown {
  return keys.reduce((inner, key) => new Map(entriesAt(inner)).get(key), value);
}

export function entriesAt(value: unknown, ...keys: string[]): [string, unknown][] {
  const table = keys.length > 0 ? at(value, ...keys) : value;
  return typeof table === 'object' && table !== null ? Object.entries(table) : [];
}

export function textAt(value: unknown, ...keys: string[]): string {
  const found = at(value, ...keys);
  return typeof found === 'string' ? found : '';
}

export function tasksAt(value: unknown, ...keys: string[]): Task[] {
  return entriesAt(value, ...keys).map(([name, body]) => ({
    name,
    body: typeof body === 'string' ? body : JSON.stringify(body),
  }));
}

/** A table of `name = "1.2"` or `name = { version = "1.2" }`. */
export function requirementsAt(value: unknown, ...keys: string[]): Requirement[] {
  return entriesAt(value, ...keys).map(([name, spec]) => ({ name, version: textAt(spec) || textAt(spec, 'version') }));
}

/** The runtime, if a version is given. An `operator` says that the number is a minimum. */
export function runtime(name: string, version: string | undefined, operator = ''): Requirement[] {
  return version ? [{ name, version: operator + version }] : [];
}

/** Every match of a pattern with the groups `name` and `version`. */
export function requirementsIn(text: string, pattern: RegExp): Requirement[] {
  return [...text.matchAll(pattern)].map(({ groups }) => ({
    name: groups?.name ?? '',
    version: groups?.version ?? '',
  }));
}
