/** Public repositories on GitHub, each the work of its authors, checked out at the commits in repositories.json. */
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { Options, Place } from './measure';

/** Outside this project, whose own instruction files would otherwise count as those of every checkout. */
export const CACHE = path.join(fs.realpathSync(os.tmpdir()), 'nightjar-bench');

export function checkOut({ name, commit }: { name: string; commit: string }, { clones }: Options): string {
  const flat = name.replace('/', '+');
  const dir = path.join(CACHE, flat, path.basename(name));
  const ready = path.join(CACHE, flat, commit);
  if (fs.existsSync(ready)) return dir;

  const local = clones && [`${flat}/repo`, flat].map(each => path.resolve(clones, each)).find(fs.existsSync);
  if (clones && !local) throw new Error(`${clones} has no clone of ${name}.`);
  fs.rmSync(dir, { recursive: true, force: true });
  fs.mkdirSync(dir, { recursive: true });
  const git = (...args: string[]) => execFileSync('git', args, { cwd: dir, encoding: 'utf8' }).trim();
  git('clone', '--quiet', '--no-checkout', ...(local ? ['--shared', local] : [`https://github.com/${name}`]), '.');
  // A clone may lack large blobs. Git then fails, but has written every other file.
  spawnSync('git', ['checkout', '--quiet', '--force', '-B', 'pinned', commit], { cwd: dir });
  if (git('rev-parse', 'HEAD') !== commit) throw new Error(`${name} lacks the commit ${commit}.`);
  // Git reads a file again at every look while it is as young as the index, which in daily work few are.
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1100);
  git('status', '--short');
  fs.writeFileSync(ready, '');
  return dir;
}

/** Does the work in a checkout, with an empty home and nothing else of this user's environment. */
export function inEmptyHome<T>(dir: string, work: (place: Place, home: string) => T): T {
  const home = fs.mkdtempSync(path.join(CACHE, 'home-'));
  try {
    return work({ dir, env: { PATH: process.env.PATH, HOME: home, USERPROFILE: home, TZ: 'UTC' } }, home);
  } finally {
    fs.rmSync(home, { recursive: true });
  }
}
