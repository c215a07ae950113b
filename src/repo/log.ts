/** Git's log of what happened to each path, as `History` reads it, as far back as is worth reading. */
import { DAY_MS } from '../base/dates';
import type { Git } from './git';
import { spooled } from './spool';

const MAX_COMMITS = 30_000;
/** Hardly a note is older than this. */
const RECENT_MS = 2 * 365 * DAY_MS;
/** Up to so many older commits are read all the same. */
export const MAX_OLD_COMMITS = 2000;

const HEADERS = ['-z', '--format=%x01%H %ct %as %P%x01%s'];
/** The arguments of the `git log` whose output `History` reads. */
export const LOG_FORMAT = [...HEADERS, '--raw', '--root', '--no-renames', '--no-abbrev', '--date-order'];

export interface Head {
  id: string;
  time: number;
}

/** The commit that stands for a long past, like the oldest one of a shallow clone. */
export interface Horizon {
  id: string;
  header: Buffer;
}

export interface Log {
  /** False if git failed, and the log may lack something. */
  ok: boolean;
  output: Buffer;
}

/** Nothing before the first commit. */
export async function headOf(git: Git): Promise<Head | undefined> {
  const { stdout } = await git('log', ['--max-count=1', '--format=%H %ct', 'HEAD', '--']);
  const [id, seconds] = stdout.trim().split(' ');
  return id ? { id, time: Number(seconds) * 1000 } : undefined;
}

/** Nothing where the whole history is to be read. */
export async function horizonOf(git: Git, head: Head): Promise<Horizon | undefined> {
  const before = new Date(head.time - RECENT_MS).toISOString();
  const old = ['--first-parent', `--before=${before}`, `--max-count=${MAX_OLD_COMMITS + 1}`];
  const { output } = await spooled(git, 'log', [...HEADERS, ...old, head.id, '--']);
  const [newest = '', ...older] = output.toString().split('\0').slice(0, -1);
  if (older.length < MAX_OLD_COMMITS) return undefined;
  return { id: newest.slice(1, newest.indexOf(' ')), header: Buffer.from(`${newest}\0`) };
}

export async function readLog(git: Git, head: Head, horizon: Horizon | undefined): Promise<Log> {
  const logOf = (range: string): Promise<Log> =>
    spooled(git, 'log', [...LOG_FORMAT, `--max-count=${MAX_COMMITS}`, range, '--']);
  if (!horizon) return logOf(head.id);
  const [recent, tree] = await Promise.all([
    logOf(`${horizon.id}..${head.id}`),
    spooled(git, 'ls-tree', ['-r', '-z', horizon.id]),
  ]);
  return { ok: recent.ok && tree.ok, output: Buffer.concat([recent.output, horizon.header, asAdded(tree.output)]) };
}

/** From "mode type id\tpath" to the log's ":mode mode id id A", then the path. */
function asAdded(tree: Buffer): Buffer {
  const changes = tree
    .toString('latin1')
    .replace(/(\d{6}) (\w+) (\w+)\t([^\0]*\0)/gy, (_, mode: string, type: string, id: string, path: string) =>
      type === 'blob' ? `:000000 ${mode} ${'0'.repeat(id.length)} ${id} A\0${path}` : '',
    );
  return Buffer.from(changes, 'latin1');
}
