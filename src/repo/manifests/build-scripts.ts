/** The manifests of Go, the JVM and Ruby, which are read by pattern and never run. */
import { splitLines } from '../../base/text';
import type { Declarations, Task } from './types';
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

const MAVEN_ARTIFACT = /<artifactId>(?<name>[\w.-]+)<\/artifactId>(?:\s*<version>(?<version>[^<]+)<)?/g;
const MAVEN_JAVA = /<(?:java\.version|maven\.compiler\.(?:release|source))>(?:1\.)?(\d+)/;
const GRADLE_ARTIFACT = /["'][\w.-]+:(?<name>[\w.-]+)(?::(?<version>[\w.-]+))?["']/g;
const GRADLE_JAVA = /(?:JavaLanguageVersion\.of\(|jvmToolchain\(|JavaVersion\.VERSION_(?:1_)?)(\d+)/;
const GRADLE_TASK = /(?:\btasks\.(?:register|create)(?:<\w+>)?\(["']|^task[ (]["']?)(\w+)/gm;

export function readPom(text: string): Declarations {
  return {
    runtimes: runtime('java', MAVEN_JAVA.exec(text)?.[1]),
    dependencies: requirementsIn(text, MAVEN_ARTIFACT),
  };
}

export function readGradleBuild(text: string): Declarations {
  return {
    tasks: [...text.matchAll(GRADLE_TASK)].map(([, name = '']) => ({ name, body: '' })),
    moreTasks: true,
    runtimes: runtime('java', GRADLE_JAVA.exec(text)?.[1]),
    dependencies: requirementsIn(text, GRADLE_ARTIFACT),
  };
}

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
