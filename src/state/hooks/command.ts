import path from 'node:path';
import type { Surroundings } from '../../base/surroundings';
import { nightjarHome, type Site } from '../../project/site';

export function launcherFile(surroundings: Surroundings): string {
  return path.join(nightjarHome(surroundings), 'bin', 'nightjar');
}

/** The word by which the agent's shell runs any Nightjar command. */
export function launcherCommand({ surroundings }: Pick<Site, 'surroundings'>): string {
  return shellWord(launcherFile(surroundings));
}

/** On Windows the agent runs its hooks in Git Bash, which takes forward slashes. */
export function shellWord(file: string): string {
  const word = file.replaceAll(path.sep, '/');
  return /^[\w/:.+@-]+$/.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`;
}
