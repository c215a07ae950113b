import type { Declarations } from './types';
import { requirementsIn, runtime } from './values';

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
