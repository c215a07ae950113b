/** Files that pin runtimes, whatever the language. */
import { parse } from 'smol-toml';
import type { Declarations, Requirement } from './types';
import { requirementsAt, requirementsIn, runtime } from './values';

const OTHER_NAMES = new Map([
  ['nodejs', 'node'],
  ['golang', 'go'],
  ['jdk', 'java'],
  ['openjdk', 'java'],
  ['eclipse-temurin', 'java'],
]);

const BASE_IMAGE = /^FROM (?:--\S+ )?(?:\S+\/)?(?<name>[\w-]+):(?<version>\d[\d.]*)/gim;
/** `node-version: 22` or `python-version: ["3.11", "3.12"]`. */
const WORKFLOW_VERSIONS = /\b(?<name>node|python|go|ruby|java|php)-versions?: (?<version>.+)/g;

/** The one name of a runtime that goes by several. */
export function runtimeName(name: string): string {
  const plain = name.toLowerCase().replace('.', '');
  return OTHER_NAMES.get(plain) ?? plain;
}

/** For a file such as `.nvmrc`, which holds a version and nothing else. */
export function readVersionOf(name: string): (text: string) => Declarations {
  return text => ({ runtimes: runtime(name, /^(?:v|[a-z]+-)?(\d[\d.]*)/.exec(text.trim())?.[1]) });
}

export function readToolVersions(text: string): Declarations {
  return pins(requirementsIn(text, /^(?<name>[\w-]+)[ \t]+(?<version>\S+)/gm));
}

export function readMise(text: string): Declarations {
  return pins(requirementsAt(parse(text), 'tools'));
}

export function readDockerfile(text: string): Declarations {
  return pins(requirementsIn(text, BASE_IMAGE));
}

export function readWorkflow(text: string): Declarations {
  const lists = requirementsIn(text, WORKFLOW_VERSIONS);
  return pins(lists.flatMap(({ name, version }) => (version.match(/\d[\d.]*/g) ?? []).flatMap(v => runtime(name, v))));
}

function pins(runtimes: Requirement[]): Declarations {
  return { runtimes: runtimes.map(({ name, version }) => ({ name: runtimeName(name), version })) };
}
