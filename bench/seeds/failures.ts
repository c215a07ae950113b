/** Ways to make real tools fail. */

/** What differs between two occurrences of one error (`name`, `pad`), and between two errors of one kind (`subject`). */
export interface Setting {
  name: string;
  pad: string;
  subject: string;
}

export interface Failure {
  tool: string;
  /** Picks the line that a person would quote. */
  line: RegExp;
  /** It has no subject, so every occurrence is the same error. */
  plain?: boolean;
  script: (setting: Setting) => string;
}

const write = (file: string, pad: string, text: string): string => `cat > ${file} <<'END'\n${pad}${text}\nEND\n`;

/** `source` is written to a file with that ending, and `command` is given the file. */
const compiled =
  (tool: string, ending: string, command: string) =>
  (line: RegExp, source: (subject: string) => string): Failure => ({
    tool,
    line,
    plain: source.length === 0,
    script: ({ name, pad, subject }) =>
      `${write(`${name}.${ending}`, pad, source(subject))}${command} ${name}.${ending}`,
  });
const shell =
  (tool: string, setUp: (setting: Setting) => string = () => '') =>
  (line: RegExp, command: (setting: Setting) => string, plain = false): Failure => ({
    tool,
    line,
    plain,
    script: setting => `${setUp(setting)}${command(setting)}`,
  });

const node = compiled('node', 'js', 'node');
const tsc = compiled('tsc', 'ts', 'tsc --noEmit --strict --lib es5 --skipLibCheck');
const python = compiled('python3', 'py', 'python3');
const gcc = compiled('gcc', 'c', 'gcc');
const javac = compiled('javac', 'java', 'javac');
const sh = shell('sh');
const npm = shell('npm', ({ name }) => write('package.json', '', `{ "name": "${name}" }`));
const git = shell('git', ({ name }) => `git init -q -b main; echo ${name} > a; git add a; git commit -qm ${name}\n`);
const make = (line: RegExp, rules: (subject: string) => string): Failure =>
  shell('make')(line, ({ pad, subject }) => `${write('Makefile', pad, rules(subject))}make`, rules.length === 0);
const cargo = (line: RegExp, source: (subject: string) => string): Failure =>
  shell('cargo', ({ name }) => `cargo init -q --vcs none --name ${name}\n`)(
    line,
    ({ pad, subject }) => `${write('src/main.rs', pad, source(subject))}cargo check --offline`,
  );
const mvn = shell('mvn', ({ name, pad }) => {
  const ids = `<groupId>x</groupId><artifactId>${name}</artifactId><version>${pad.length}.0</version>`;
  return write('pom.xml', pad, `<project><modelVersion>4.0.0</modelVersion>${ids}</project>`);
});
const MAVEN = 'mvn --offline --batch-mode -Dmaven.repo.local=$PWD/m2';

export const FAILURES: Failure[] = [
  node(/^Error: Cannot/, it => `require('${it}')`),
  node(/^TypeError/, it => `const a = undefined; a.${it}`),
  node(/^Error: ENOENT/, it => `require('fs').readFileSync(__dirname + '/${it}.json')`),
  node(/^ReferenceError/, it => `${it}()`),
  node(/^Error: listen/, () => {
    const second = `require('net').createServer().listen(first.address().port, '127.0.0.1')`;
    return `const first = require('net').createServer().listen(0, '127.0.0.1', () => ${second})`;
  }),
  node(/^RangeError/, () => 'const again = () => again(); again()'),
  npm(/Missing script/, ({ subject }) => `npm run ${subject}`),
  npm(/Unknown command/, ({ subject }) => `npm ${subject}`),
  tsc(/error TS/, it => `import { a } from '${it}'; a;`),
  tsc(/error TS/, it => `const a = { b: 1 }; a.${it};`),
  tsc(/error TS/, it => `function f(${it}) {}`),
  tsc(/error TS/, () => `const a: number = 'one';`),
  python(/^ModuleNotFound/, it => `import ${it}`),
  python(/^KeyError/, it => `import os\nos.environ['${it}']`),
  python(/^FileNotFound/, it => `import os\nopen(os.getcwd() + '/${it}.csv')`),
  python(/^AttributeError/, it => `None.${it}`),
  python(/^json.decoder/, () => `import json\njson.loads(' ' * len(__file__))`),
  python(/^sqlite3/, it => `import sqlite3\nsqlite3.connect(':memory:').execute('select * from ${it}')`),
  cargo(/^error\[/, it => `use ${it}::Thing;\nfn main() {}`),
  cargo(/^error\[/, it => `fn main() { let ${it} = String::new(); drop(${it}); drop(${it}); }`),
  cargo(/^error\[/, it => `fn main() { 1u8.${it}(); }`),
  cargo(/^error\[/, it => `fn main() { let ${it} = 1; ${it} = 2; }`),
  gcc(/fatal error/, it => `#include <${it}.h>`),
  gcc(/undefined reference/, it => `void ${it}(void);\nint main(void) { ${it}(); }`),
  gcc(/error:/, it => `int main(void) { return ${it}; }`),
  gcc(/error:/, it => `${it} a;`),
  javac(/error:/, it => `import ${it}.Thing;\nclass A {}`),
  javac(/error:/, it => `class A { int a = ${it}; }`),
  git(/^error/, ({ subject }) => `git checkout ${subject}`),
  git(/^fatal/, ({ subject }) => `git branch ${subject}; git branch ${subject}`),
  git(/^fatal/, () => 'touch .git/index.lock; git add a', true),
  git(/^CONFLICT/, ({ name, subject }) => {
    const change = (text: string): string => `echo ${text} > ${subject}; git add .; git commit -qm ${text}`;
    return `git checkout -qb ${name}; ${change('one')}; git checkout -q main; ${change('two')}; git merge ${name}`;
  }),
  git(/^fatal/, ({ name }) => `git checkout -qb ${name}; git remote add origin $PWD; git push`, true),
  git(/^fatal/, () => 'git show $(git hash-object a | rev)', true),
  make(/No rule/, it => `all: ${it}.o`),
  make(/missing separator/, () => 'all:\n    true'),
  make(/No such file|not found/, it => `all:\n\t@${it}`),
  make(/\*\*\*/, it => `$(error ${it} must be set)`),
  mvn(/Unknown lifecycle/, ({ subject }) => `${MAVEN} ${subject}`),
  mvn(/No plugin found/, ({ subject }) => `${MAVEN} ${subject}:run`),
  mvn(/^\[ERROR\] Plugin/, () => `${MAVEN} compile`, true),
  mvn(/Could not find the selected/, ({ subject }) => `${MAVEN} -pl ${subject} validate`),
  sh(/not found/, ({ name, pad, subject }) => `${write(`${name}.sh`, pad, subject)}sh ${name}.sh`),
  sh(/denied/, ({ subject }) => `touch ${subject}.sh; $PWD/${subject}.sh`),
];
