/** What a move breaks however its links are respelled: what is no Markdown link, and what a teammate's clone lacks. */
import path from 'node:path';
import { locateStores } from '../agents/locate';
import { readText, realTarget } from '../base/files';
import { isInside, relativePosix } from '../base/paths';
import type { Note } from '../memory/types';
import { displayPath, type Project } from '../project/project';
import { checkoutsOf } from '../project/worktrees';
import { checkIgnore } from '../repo/elsewhere';
import { records } from '../repo/git';
import { openSimpleGit } from '../repo/simple-git';
import { isSymlink } from '../state/content';
import type { Ends } from './references';

type Way = Pick<Ends, 'origin' | 'file'>;

export interface Redirected {
  /** Its place and its words, to open a sentence. */
  name: string;
  before: Way;
  after: Way;
}

/** The agent means these for one machine, whether or not git has been told. */
const LOCAL = /(?:^|\/)(?:CLAUDE\.local\.md$|\.claude\/agent-memory-local\/)/;

/** A sentence for each. `read` are the files whose links were followed. */
export async function unreachableLinks(project: Project, note: Note, read: readonly Note[]): Promise<string[]> {
  const { checkout, agentDir } = project;
  const loaded = locateStores(project).stores.flatMap(({ notes }) => notes.map(({ file }) => file));
  const symlinks = [...new Set(loaded)].filter(
    file => file !== note.file && isSymlink(file) && realTarget(file) === note.realFile,
  );

  const spelling = displayPath(project, note.file).replace(/^~\//, '');
  // Another worktree has its own copy of a note that is committed.
  const worktrees = isInside(checkout, note.file) ? [] : checkoutsOf(project);
  const outsideGit = [
    path.join(agentDir, 'settings.json'),
    ...['settings.json', 'settings.local.json'].map(name => path.join(checkout, '.claude', name)),
    ...worktrees.map(dir => path.join(dir, 'CLAUDE.local.md')),
  ];
  const search = await openSimpleGit(project)?.('grep', ['-z', '-l', '-I', '-F', '-f', '-'], { input: spelling });
  const known = new Set(read.map(({ realFile }) => realFile));
  const naming = [
    ...outsideGit.filter(file => readText(file)?.includes(spelling)),
    ...(search ? records(search) : []).map(name => path.join(checkout, name)),
  ].filter(file => !known.has(realTarget(file)));

  return [
    ...symlinks.map(file => `${displayPath(project, file)} is a symlink to the note, and would lead nowhere.`),
    ...[...new Set(naming)].map(file => `${displayPath(project, file)} names the note, and Nightjar may not write it.`),
  ];
}

/** A sentence for each link that comes to lead from a file that is shared through git to one that is not. */
export async function privateLinks(project: Project, links: readonly Redirected[]): Promise<string[]> {
  const { checkout, gitDir } = project;
  if (gitDir === undefined) return [];
  const nameOf = (file: string): string => `./${relativePosix(checkout, realTarget(file))}`;
  const mayBeShared = (file: string): boolean => isInside(checkout, realTarget(file)) && !LOCAL.test(nameOf(file));
  const files = links.flatMap(({ before, after }) => [before.origin, before.file, after.origin, after.file]);
  const ignored = await checkIgnore(openSimpleGit(project), files.filter(mayBeShared).map(nameOf));

  const isShared = (file: string): boolean => mayBeShared(file) && !ignored.has(nameOf(file));
  const isPrivate = ({ origin, file }: Way): boolean => isShared(origin) && !isShared(file);
  return links
    .filter(({ before, after }) => isPrivate(after) && !isPrivate(before))
    .map(
      ({ name }) => `${name} would hold only on this machine, since it would lead to a file that git does not share.`,
    );
}
