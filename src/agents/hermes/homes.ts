import path from 'node:path';
import { isFolder, listFolder } from '../../base/files';
import { expandHome } from '../../base/paths';
import type { Surroundings } from '../../base/surroundings';
import { displayPath, type Project } from '../../project/project';

/** A folder in which Hermes Agent keeps one set of memory, settings and sessions. */
export interface HermesHome {
  dir: string;
  profile?: string;
}

/** The main home and its named profiles; none where Hermes is not installed. */
export function hermesHomes(surroundings: Surroundings): HermesHome[] {
  const dir = mainHome(surroundings);
  if (!isFolder(dir)) return [];
  const profiles = path.join(dir, 'profiles');
  return [{ dir }, ...listFolder(profiles).map(({ name }) => ({ dir: path.join(profiles, name), profile: name }))];
}

export function whyAbsent(project: Project): string | undefined {
  const dir = mainHome(project.surroundings);
  return isFolder(dir) ? undefined : `There is no folder ${displayPath(project, dir)}. HERMES_HOME can name another.`;
}

function mainHome(surroundings: Surroundings): string {
  const { env, home, platform } = surroundings;
  if (env.HERMES_HOME) return path.resolve(expandHome(env.HERMES_HOME, surroundings));
  if (platform !== 'win32') return path.join(home, '.hermes');
  return path.join(env.LOCALAPPDATA ?? path.join(home, 'AppData', 'Local'), 'hermes');
}
