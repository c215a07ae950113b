import path from 'node:path';
import type { Surroundings } from './surroundings';

type PathRules = Pick<Surroundings, 'platform'>;

/** One spelling for all the paths that name the same file on this platform. */
export function pathKey(file: string, { platform }: PathRules): string {
  if (platform === 'win32') return file.replaceAll('\\', '/').toLowerCase();
  return platform === 'darwin' ? file.normalize('NFC').toLowerCase() : file;
}

/** An empty step, `.` or `..`. */
const ODD_STEP = /[\\/]\.{0,2}(?:[\\/]|$)/;

/** A check asks this for every anchor, and `path.relative` first resolves both paths, a character at a time. */
function relative(from: string, to: string): string {
  const isPlainlyBelow = to.startsWith(from + path.sep) && from !== '' && !ODD_STEP.test(to.slice(from.length));
  return isPlainlyBelow ? to.slice(from.length + 1) : path.relative(from, to);
}

/** Whether `file` is `dir` or lies below it. */
export function isInside(dir: string, file: string): boolean {
  const way = relative(dir, file);
  return way !== '..' && !way.startsWith(`..${path.sep}`) && !path.isAbsolute(way);
}

/** A relative path as Markdown and git write it. */
export function relativePosix(from: string, to: string): string {
  return relative(from, to).replaceAll(path.sep, '/');
}

/** `dir` and every folder above it, nearest first. */
export function ancestors(dir: string): string[] {
  const parent = path.dirname(dir);
  return parent === dir ? [dir] : [dir, ...ancestors(parent)];
}

export function expandHome(file: string, { home }: Pick<Surroundings, 'home'>): string {
  return /^~([\\/]|$)/.test(file) ? path.join(home, file.slice(1)) : file;
}

/** `//host/share` in either spelling. On Windows, merely looking at one signs the user in at that host. */
export function isNetworkPath(file: string): boolean {
  return /^[\\/]{2}/.test(file);
}

/** Notes spell names as people type them, whatever the file system stores. */
export const looseName = (name: string): string => name.normalize('NFC').toLowerCase();

/** Windows takes `a:b.md` for a stream in the file `a` and `aux.md` for a device, and drops a last dot or space. */
export function isBarredOnWindows(name: string): boolean {
  return /[<>:"|?*]|[. ]$|^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)/i.test(name);
}
