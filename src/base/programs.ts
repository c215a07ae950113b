import path from 'node:path';
import { codeOf } from './errors';
import { isFile } from './files';
import type { Surroundings } from './surroundings';

/**
 * Where an installed program is; nowhere in untrusted surroundings. Only absolute folders of `PATH` count, so that a
 * file in the current folder, which may be a download, is never taken for it.
 */
export function findProgram(name: string, { env, platform, trusted }: Surroundings): string | undefined {
  if (!trusted) return undefined;
  const names = platform === 'win32' ? [`${name}.exe`, `${name}.cmd`] : [name];
  return (env.PATH ?? env.Path ?? '')
    .split(path.delimiter)
    .filter(dir => path.isAbsolute(dir))
    .flatMap(dir => names.map(file => path.join(dir, file)))
    .find(isFile);
}

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    // It is another user's.
    return codeOf(error) === 'EPERM';
  }
}
