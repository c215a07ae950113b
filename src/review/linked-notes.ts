/** What a restore does about notes that are symlinks. */
import path from 'node:path';
import { isInstructionByName } from '../agents';
import { isConfirmed, isInSomeCheckout } from '../agents/ownership';
import { isWritable } from '../agents/writable';
import { isFolder, realTarget, stat } from '../base/files';
import { isInside } from '../base/paths';
import type { Project } from '../project/project';
import { finalTarget, isDeadSymlink, isSymlink } from '../state/content';

/** A symlink to a file that Nightjar may not write. Its history is kept only to restore it if the target is deleted. */
export function isReadOnlyLink(project: Project, file: string): boolean {
  return isSymlink(file) && stat(file) !== undefined && !isWritable(project, file);
}

/** Where a note's text goes back to: a dead symlink's target if that is memory, and else the note's own name. */
export function placeToRestore(project: Project, file: string): string {
  if (!isDeadSymlink(file)) return file;
  const { checkout, agentDir } = project;
  const target = finalTarget(file);
  if (isInside(checkout, realTarget(file)) || (isInside(checkout, file) && !isInside(agentDir, file))) {
    // A later commit may have pointed the symlink outside the project.
    return (isInside(checkout, target) || isConfirmed(project, target)) && isWritable(project, target) ? target : file;
  }
  const dir = path.dirname(file);
  const isAbove = isInside(dir, checkout) && ![file, target].some(each => isInSomeCheckout(project, each));
  const isUsersInstructions = (dir === agentDir || isAbove) && [file, target].every(isInstructionByName);
  // A folder that is missing may be on a disk that is not mounted.
  return isFolder(path.dirname(target)) && (isUsersInstructions || isWritable(project, target)) ? target : file;
}
