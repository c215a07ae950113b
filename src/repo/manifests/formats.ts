import { baseName, folderOf } from '../path-set';
import { readGemfile, readGoMod, readGradleBuild, readPom, readRakefile } from './build-scripts';
import { readComposerJson, readDenoJson, readPackageJson } from './json';
import { readJustfile, readMakefile, readTaskfile } from './recipes';
import { readDockerfile, readMise, readToolVersions, readVersionOf, readWorkflow } from './runtimes';
import {
  readCargoConfig,
  readCargoToml,
  readPipfile,
  readPyproject,
  readRequirementsTxt,
  readRustToolchain,
} from './toml';
import type { Declarations, Manifest, TaskList } from './types';

interface Format {
  /** Matches the file's name. */
  name: RegExp;
  /** The folder that it must be in, where the name is not enough. */
  folder?: string;
  /** Throws if the text does not parse. */
  read: (text: string) => Declarations;
  taskList?: TaskList;
}

const FORMATS: Format[] = [
  { name: /^package\.json$/, read: readPackageJson, taskList: 'npm' },
  { name: /^deno\.jsonc?$/, read: readDenoJson, taskList: 'deno' },
  { name: /^composer\.json$/, read: readComposerJson, taskList: 'composer' },
  { name: /^pyproject\.toml$/, read: readPyproject, taskList: 'python' },
  { name: /^Pipfile$/, read: readPipfile, taskList: 'python' },
  { name: /^requirements[\w.-]*\.txt$/, read: readRequirementsTxt },
  { name: /^Cargo\.toml$/, read: readCargoToml },
  { name: /^config\.toml$/, folder: '.cargo', read: readCargoConfig, taskList: 'cargo' },
  { name: /^rust-toolchain\.toml$/, read: readRustToolchain },
  { name: /^go\.mod$/, read: readGoMod },
  { name: /^Gemfile$/, read: readGemfile },
  { name: /^Rakefile$|\.rake$/, read: readRakefile, taskList: 'rake' },
  { name: /^pom\.xml$/, read: readPom },
  { name: /^build\.gradle(\.kts)?$/, read: readGradleBuild, taskList: 'gradle' },
  { name: /^(GNUm|M|m)akefile$|^Makefile\.\w+$|\.mk$/, read: readMakefile, taskList: 'make' },
  { name: /^\.?[Jj]ustfile$|\.just$/, read: readJustfile, taskList: 'just' },
  { name: /^Taskfile\.ya?ml$/, read: readTaskfile, taskList: 'task' },
  { name: /^\.(nvmrc|node-version)$/, read: readVersionOf('node') },
  { name: /^\.python-version$/, read: readVersionOf('python') },
  { name: /^\.ruby-version$/, read: readVersionOf('ruby') },
  { name: /^\.java-version$/, read: readVersionOf('java') },
  { name: /^\.go-version$/, read: readVersionOf('go') },
  { name: /^\.tool-versions$/, read: readToolVersions },
  { name: /^\.?mise\.toml$/, read: readMise },
  { name: /^Dockerfile(\.\w+)?$/, read: readDockerfile },
  { name: /\.ya?ml$/, folder: 'workflows', read: readWorkflow },
];

/** One test for the many files that are no manifest. */
const ANY_NAME = new RegExp(FORMATS.map(({ name }) => name.source).join('|'));
const NOT_OURS = /(^|\/)(node_modules|vendor|third[_-]party|_*fixtures?_*|testdata|\.venv|\.claude)\//;

/** Vendored code and test fixtures say nothing about how this project is built. */
export function isOwnFile(file: string): boolean {
  return !NOT_OURS.test(file);
}

export function formatOf(file: string): Format | undefined {
  const fileName = baseName(file);
  if (!ANY_NAME.test(fileName) || !isOwnFile(file)) return undefined;
  const parent = baseName(folderOf(file));
  return FORMATS.find(({ name, folder = parent }) => folder === parent && name.test(fileName));
}

export function parseManifest(file: string, text: string): Manifest {
  const format = formatOf(file);
  const empty = { tasks: [], moreTasks: false, patterns: [], runtimes: [], dependencies: [], tools: [] };
  const manifest = { ...empty, path: file, taskList: format?.taskList, broken: false };
  // PowerShell's `>` writes UTF-16, which would read as a manifest that declares nothing.
  if (text.includes('\0')) return { ...manifest, broken: true };
  try {
    return { ...manifest, ...format?.read(text.replace(/^\uFEFF/, '')) };
  } catch {
    return { ...manifest, broken: true };
  }
}
