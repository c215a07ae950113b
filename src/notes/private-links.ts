/** Links that a move keeps whole on this machine, and breaks in a teammate's clone. */
import { realTarget } from '../base/files';
import { isInside, relativePosix } from '../base/paths';
import type { Project } from '../project/project';
import { checkIgnore } from '../repo/elsewhere';
import { openSimpleGit } from '../repo/simple-git';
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
