import path from 'node:path';
import { splitLines } from '../base/text';
import type { Git } from './git';

/** The files of which one changes whenever HEAD moves, so that a move can be seen without starting git. */
export async function headFiles(checkout: string, git: Git): Promise<string[]> {
  const branch = (await git('rev-parse', ['--symbolic-full-name', 'HEAD'])).stdout.trim();
  const names = ['HEAD', 'logs/HEAD', 'packed-refs', 'reftable/tables.list', 'shallow', branch || 'HEAD'];
  const { stdout } = await git(
    'rev-parse',
    names.flatMap(name => ['--git-path', name]),
  );
  return splitLines(stdout).map(file => path.resolve(checkout, file));
}
