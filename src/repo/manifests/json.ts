import { parse, type ParseError } from 'jsonc-parser';
import type { Declarations } from './types';
import { at, requirementsAt, runtime, tasksAt, textAt } from './values';

const NPM_DEPENDENCIES = ['dependencies', 'devDependencies', 'optionalDependencies', 'peerDependencies'];

export function readPackageJson(text: string): Declarations {
  const json = parseJson(text);
  const [manager = '', managerVersion] = textAt(json, 'packageManager').split('@');
  return {
    tasks: tasksAt(json, 'scripts'),
    runtimes: [
      ...requirementsAt(json, 'engines'),
      ...requirementsAt(json, 'volta'),
      ...runtime(manager, managerVersion),
    ],
    dependencies: NPM_DEPENDENCIES.flatMap(key => requirementsAt(json, key)),
    tools: manager ? [manager] : [],
  };
}

export function readDenoJson(text: string): Declarations {
  return { tasks: tasksAt(parseJson(text), 'tasks') };
}

export function readComposerJson(text: string): Declarations {
  const json = parseJson(text);
  return {
    tasks: tasksAt(json, 'scripts'),
    runtimes: runtime('php', textAt(at(json, 'require'), 'php')),
    dependencies: ['require', 'require-dev'].flatMap(key => requirementsAt(json, key)),
  };
}

function parseJson(text: string): unknown {
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true });
  if (errors.length > 0) throw new SyntaxError('The manifest is not valid JSON.');
  return value;
}
