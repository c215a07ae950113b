import path from 'node:path';
import { CONFIRMED } from '../agents/ownership';
import { NightjarError } from '../base/errors';
import { writableTest } from '../agents/writable';
import { realPath, realTarget } from '../base/files';
import { displayPath, type Project } from '../project/project';
import { GUARD_FOLDER } from '../project/site';
import { otherCheckoutOf } from '../project/worktrees';
import { localSettingsFile } from './hook-setup/settings';
import { updateStored } from './lock';

/** Only a proposal of this kind may write the agent's settings, or a guard. */
export const HOOK_KIND = 'hook';

/** Says why a proposal of some kind may not write a file, or nothing if it may. */
export type WriteCheck = (file: string, kind: string | undefined) => string | undefined;

export function writeCheck(project: Project): WriteCheck {
  const isWritable = writableTest(project);
  const projectSettings = [
    ...['settings.json', 'settings.local.json'].map(name => path.join(project.checkout, '.claude', name)),
    localSettingsFile(project),
  ];
  const userSettings = path.join(project.agentDir, 'settings.json');
  const isGuard = (file: string): boolean =>
    path.dirname(file) === path.join(project.stateDir, GUARD_FOLDER) && file.endsWith('.json');
  return (file, kind) => {
    // The user's own settings may be a symlink. Those of a cloned project must not lead anywhere else.
    const isSettings = file === userSettings || projectSettings.includes(realTarget(file));
    if (isWritable(file) || (kind === HOOK_KIND && (isSettings || isGuard(file)))) return undefined;
    // Worktrees share one queue, but each has its own copy of the memory that is committed.
    const owner = otherCheckoutOf(project, realTarget(file));
    if (owner !== undefined) {
      return `${path.basename(file)} belongs to another checkout. Do this in ${displayPath(project, owner)}.`;
    }
    return `${displayPath(project, file)} is not memory that Nightjar may write.`;
  };
}

export function confirmStore(project: Project, place: string): void {
  const real = realPath(place);
  if (real === undefined) throw new NightjarError(`${place} does not exist.`);
  updateStored(project, CONFIRMED, all => [...new Set([...all, real])]);
}
