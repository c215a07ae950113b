import type { Declarations } from './types';
import { requirementsIn, runtime } from './values';

const REQUIRED_MODULE = /^(?:require)?[ \t]+(?<name>[\w./-]+) v(?<version>\d\S*)[ \t]*$/gm;

export function readGoMod(text: string): Declarations {
  return {
    runtimes: [
      ...runtime('go', /^go (\S+)/m.exec(text)?.[1], '>='),
      ...runtime('go', /^toolchain go(\S+)/m.exec(text)?.[1]),
    ],
    // People call `github.com/go-chi/chi/v5` just chi.
    dependencies: requirementsIn(text, REQUIRED_MODULE).map(({ name, version }) => ({
      name: name.split('/').findLast(part => !/^v\d+$/.test(part)) ?? name,
      version,
    })),
  };
}
