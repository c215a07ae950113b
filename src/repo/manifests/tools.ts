import { baseName } from '../path-set';
import { isOwnFile } from './formats';
import type { Manifest } from './types';

export interface Tool {
  /** Its command, and its name in a manifest. */
  id: string;
  /** Tools with the same job in the same language are rivals. */
  job: 'package manager' | 'test runner' | 'formatter' | 'linter' | 'build tool';
  language: string;
  /** Files that only a project using it has. */
  files?: RegExp;
  /** Further names under which a manifest depends on it. */
  packages?: string[];
  /** Further commands that start it. */
  commands?: string[];
  /** Its name is an ordinary word too, so that prose alone does not point to it. */
  commonWord?: boolean;
}

const tools = (language: string, job: Tool['job'], rows: Omit<Tool, 'language' | 'job'>[]): Tool[] =>
  rows.map(row => ({ ...row, language, job }));

const BIOME = { id: 'biome', files: /^biome\.jsonc?$/, packages: ['@biomejs/biome'] };
const RUFF = { id: 'ruff', files: /^\.?ruff\.toml$/ };

export const TOOLS: Tool[] = [
  ...tools('JavaScript', 'package manager', [
    { id: 'npm', files: /^(package-lock|npm-shrinkwrap)\.json$/ },
    { id: 'pnpm', files: /^pnpm-(lock|workspace)\.yaml$/ },
    { id: 'yarn', files: /^yarn\.lock$/ },
    { id: 'bun', files: /^bun\.lockb?$/ },
  ]),
  ...tools('JavaScript', 'test runner', [
    { id: 'jest', files: /^jest\.config\./, packages: ['ts-jest', 'react-scripts', 'jest-expo'] },
    { id: 'vitest', files: /^vitest\.(config|workspace)\./ },
    { id: 'mocha', files: /^\.mocharc\./ },
    { id: 'jasmine', packages: ['jasmine-core'] },
  ]),
  ...tools('JavaScript', 'formatter', [
    { id: 'prettier', files: /^\.prettierrc|^prettier\.config\./ },
    BIOME,
    { id: 'dprint', files: /^\.?dprint\.jsonc?$/ },
    { id: 'oxfmt', files: /^\.oxfmtrc\./ },
  ]),
  ...tools('JavaScript', 'linter', [
    { id: 'eslint', files: /^\.eslintrc|^eslint\.config\./ },
    BIOME,
    { id: 'oxlint', files: /^\.oxlintrc\./ },
    { id: 'tslint', files: /^tslint\.json$/ },
  ]),
  ...tools('Python', 'package manager', [
    { id: 'uv', files: /^uv\.(lock|toml)$/ },
    { id: 'poetry', files: /^poetry\.(lock|toml)$/ },
    { id: 'pdm', files: /^pdm\.lock$/ },
    { id: 'pipenv', files: /^Pipfile(\.lock)?$/ },
    { id: 'pip', files: /^requirements[\w.-]*\.txt$/, commands: ['pip3'] },
  ]),
  ...tools('Python', 'test runner', [
    { id: 'pytest', files: /^(pytest\.ini|conftest\.py)$/ },
    { id: 'nose', commands: ['nosetests'], commonWord: true },
    { id: 'nose2' },
  ]),
  ...tools('Python', 'formatter', [
    { id: 'black', commonWord: true },
    RUFF,
    { id: 'yapf', files: /^\.style\.yapf$/ },
    { id: 'autopep8' },
  ]),
  ...tools('Python', 'linter', [{ id: 'flake8', files: /^\.flake8$/ }, RUFF, { id: 'pylint', files: /^\.?pylintrc$/ }]),
  ...tools('Go', 'package manager', [
    { id: 'go', files: /^go\.mod$/, commonWord: true },
    { id: 'dep', files: /^Gopkg\.lock$/, commonWord: true },
    { id: 'glide', files: /^glide\.lock$/, commonWord: true },
  ]),
  ...tools('Ruby', 'test runner', [
    { id: 'rspec', files: /^\.rspec$|^spec_helper\.rb$/, packages: ['rspec-rails'] },
    { id: 'minitest', files: /^test_helper\.rb$/ },
  ]),
  ...tools('Ruby', 'linter', [
    { id: 'rubocop', files: /^\.rubocop\.yml$/ },
    { id: 'standardrb', files: /^\.standard\.yml$/ },
  ]),
  ...tools('JVM', 'build tool', [
    { id: 'maven', files: /^pom\.xml$/, commands: ['mvn', 'mvnw'] },
    { id: 'gradle', files: /^(build|settings)\.gradle(\.kts)?$/, commands: ['gradlew'] },
    { id: 'sbt', files: /^build\.sbt$/ },
  ]),
  ...tools('JVM', 'test runner', [{ id: 'junit', packages: ['junit-jupiter', 'junit-jupiter-api'] }, { id: 'testng' }]),
];

const ANY_FILE = new RegExp(TOOLS.flatMap(({ files }) => files?.source ?? []).join('|'));

/** Whether a file of this name shows that some tool is used. */
export function isToolFile(file: string): boolean {
  return ANY_FILE.test(baseName(file)) && isOwnFile(file);
}

export function isFileOf(tool: Tool, file: string): boolean {
  return tool.files?.test(baseName(file)) ?? false;
}

export function declares(manifest: Manifest, { id, packages = [] }: Tool): boolean {
  const required = [...manifest.dependencies, ...manifest.runtimes];
  return manifest.tools.includes(id) || required.some(({ name }) => name === id || packages.includes(name));
}

export function rivalsOf({ id, job, language }: Tool): Tool[] {
  return TOOLS.filter(other => other.id !== id && other.job === job && other.language === language);
}
