import type { Surroundings } from '../base/surroundings';
import { readConfig, type ProjectConfig } from './config';
import { locateProject, type Site } from './site';

export { displayPath, nightjarHome, type Site } from './site';

/** The first argument of nearly everything in the core. */
export interface Project extends Site {
  config: ProjectConfig;
}

export function openProject(dir: string, surroundings: Surroundings): Project {
  return configured(locateProject(dir, surroundings));
}

export function configured(site: Site): Project {
  return { ...site, config: readConfig(site.checkout) };
}
