import path from 'node:path';
import { compareText } from '../base/collections';
import { listFolder } from '../base/files';
import { records, type Git } from './git';
import { PathSet } from './path-set';
import { spooledText } from './spool';

/** Without git there are no ignore rules to go by, so the usual homes of downloads and build output are left out. */
const UNWALKED = new Set(
  '.git .hg .svn node_modules .venv venv __pycache__ target dist build .next .gradle .cache vendor coverage'.split(' '),
);
const MAX_WALKED_FILES = 50_000;
const SUBMODULE_MODE = '160000';
const LISTING = ['-z', '-v', '--stage', '--deleted', '--modified', '--others', '--exclude-standard'];

export interface Listing {
  /** What is there now, committed or not, without what git ignores. */
  files: PathSet;
  /** Files that are there but not in git's index. */
  untracked: string[];
  submodules: string[];
  /** The blob id of each regular file that is known to be as git's index has it. */
  blobIds: ReadonlyMap<string, string>;
}

export async function listFiles(checkout: string, git: Git | undefined): Promise<Listing> {
  const listed = git && (await spooledText(git, 'ls-files', LISTING));
  if (!listed?.ok) return { files: new PathSet(walk(checkout)), untracked: [], submodules: [], blobIds: new Map() };

  const present = new Set<string>();
  const untracked: string[] = [];
  const submodules: string[] = [];
  const blobIds = new Map<string, string>();
  for (const record of records(listed)) {
    // "? path" is untracked, and "? path/" a nested repository. The rest read "tag mode id stage\tpath".
    const isUntracked = record.startsWith('?');
    const file = record.slice(isUntracked ? 2 : record.indexOf('\t') + 1);
    // A file that has changed is listed again, with another tag.
    if (record.startsWith('H 100')) blobIds.set(file, record.slice(9, record.indexOf(' ', 9)));
    else blobIds.delete(file);
    if (record.startsWith('C')) continue;
    if (file.endsWith('/')) submodules.push(file.slice(0, -1));
    else if (record.startsWith(`H ${SUBMODULE_MODE}`)) submodules.push(file);
    else if (record.startsWith('R')) present.delete(file);
    else {
      present.add(file);
      if (isUntracked) untracked.push(file);
    }
  }
  return { files: new PathSet([...present].sort(compareText)), untracked, submodules, blobIds };
}

/** Breadth first, so that the limit cuts the deepest files. Symlinked folders are not entered. */
function walk(checkout: string): string[] {
  const files: string[] = [];
  const folders = [''];
  for (const folder of folders) {
    if (files.length >= MAX_WALKED_FILES || folders.length >= MAX_WALKED_FILES) break;
    for (const child of listFolder(path.join(checkout, folder))) {
      if (!child.isDirectory()) files.push(folder + child.name);
      else if (!UNWALKED.has(child.name)) folders.push(`${folder}${child.name}/`);
    }
  }
  return files.sort(compareText);
}
