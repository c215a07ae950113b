import assert from 'node:assert/strict';
import { formatOf, parseManifest } from '../../src/repo/manifests/formats';
import { agrees, readRange } from '../../src/repo/manifests/versions';

function summary(file, text) {
  const { tasks, runtimes, dependencies, tools } = parseManifest(file, text);
  const requirements = [...runtimes, ...dependencies].map(({ name, version }) => `${name} ${version}`.trim());
  return [...tasks.map(({ name }) => name), ...requirements, ...tools];
}

const SAMPLES = [
  [
    'package.json',
    '{\n"scripts": {"dev": "vite"},\n"packageManager": "pnpm@9.1.0",\n"devDependencies": {"vite": "^6"},\n}\n',
    ['dev', 'pnpm 9.1.0', 'vite ^6', 'pnpm'],
  ],
  [
    'pyproject.toml',
    '[project]\nrequires-python = ">=3.12"\ndependencies = ["Flask[async] >=3.0; os_name == \'nt\'"]\n[tool.ruff]\n',
    ['python >=3.12', 'flask >=3.0', 'ruff'],
  ],
  ['requirements-dev.txt', '-r base.txt\n# tools\npytest==8.1  # runner\nblack\n', ['pytest ==8.1', 'black']],
  ['Cargo.toml', '[package]\nrust-version = "1.80"\n[dependencies]\nserde = "1"\n', ['rust >=1.80', 'serde ^1']],
  [
    'go.mod',
    'module shop\n\ngo 1.24\n\nrequire (\n\texample.com/chi/v5 v5.1.0\n\texample.com/sys v0.1.0 // indirect\n)\n',
    ['go >=1.24', 'chi 5.1.0'],
  ],
  ['Gemfile', "ruby '3.3.1'\ngroup :test do\n  gem 'rspec', '~> 3.13'\nend\n", ['ruby 3.3.1', 'rspec ~> 3.13']],
  ['Rakefile', 'namespace :db do\n  task :fill do\n  end\nend\ntask default: :spec\n', ['db:fill', 'default']],
  [
    'build.gradle',
    "task fill(type: Exec) {}\nsourceCompatibility = JavaVersion.VERSION_1_8\ntestImplementation 'junit:junit:4.13'\n",
    ['fill', 'java 8', 'junit 4.13'],
  ],
  ['Makefile', '.PHONY: a\nURL = http://x\nCC ::= cc\na b: c\n\techo d: e\n# f:\n検査::\n', ['a', 'b', '検査']],
  ['justfile', 'set shell := ["sh"]\nalias t := test\n[private]\n@test *args: build\n  ava\n', ['t', 'test']],
  ['.tool-versions', 'nodejs 22.1.0\ngolang 1.24\n', ['node 22.1.0', 'go 1.24']],
  ['.github/workflows/ci.yml', 'python-version: ["3.11", "3.12"]\n', ['python 3.11', 'python 3.12']],
];

describe('manifests', () => {
  for (const [file, text, expected] of SAMPLES) {
    it(`reads ${file}, also as Windows saves it`, () => {
      assert.deepEqual(summary(file, text), expected);
      assert.deepEqual(summary(file, `\uFEFF${text.replaceAll('\n', '\r\n')}`), expected);
    });
  }

  it('marks one that does not parse', () => {
    assert.equal(parseManifest('Cargo.toml', '[package').broken, true);
  });

  it('leaves out vendored code and fixtures', () => {
    assert.deepEqual(['vendor/a/go.mod', 'test/__fixtures__/package.json', 'config.toml'].filter(formatOf), []);
  });

  it('compares versions as people mean them', () => {
    const allows = (range, said) => readRange(range).some(declared => agrees(readRange(said)[0], declared));
    assert.deepEqual(
      [allows('^18.2.0', '18'), allows('^18.2', '18.3'), allows('>=20', '22'), allows('^17 || ^18', '18')],
      [true, true, true, true],
    );
    assert.deepEqual([allows('^19', '18'), allows('3.12', '3.1'), allows('>=3.12', '>=3.9')], [false, false, false]);
  });
});
