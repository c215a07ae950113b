import { splitLines } from '../../base/text';
import type { Declarations, Task } from './types';
import { requirementsIn, runtime } from './values';

const GEM = /^[ \t]*gem ["'](?<name>[\w-]+)["'](?:, *["'](?<version>[^"'\n]+)["'])?/gm;
const RAKE_BLOCK = /^(?<indent>[ \t]*)(?<keyword>namespace|task)[ (]:?["']?(?<name>[\w-]+(?::[\w-]+)*)/;

export function readGemfile(text: string): Declarations {
  return {
    runtimes: runtime('ruby', /^ruby ["']([^"'\n]+)["']/m.exec(text)?.[1]),
    dependencies: requirementsIn(text, GEM),
  };
}

/** Ruby is not run, so indentation says which namespace a task is in. */
export function readRakefile(text: string): Declarations {
  const tasks: Task[] = [];
  let namespaces: { name: string; depth: number }[] = [];
  for (const line of splitLines(text)) {
    const { indent = '', keyword, name } = RAKE_BLOCK.exec(line)?.groups ?? {};
    if (name === undefined) continue;
    namespaces = namespaces.filter(({ depth }) => depth < indent.length);
    if (keyword === 'namespace') namespaces.push({ name, depth: indent.length });
    else tasks.push({ name: [...namespaces.map(outer => outer.name), name].join(':'), body: '' });
  }
  return { tasks, moreTasks: true };
}
