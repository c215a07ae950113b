import picomatch from 'picomatch';
import { GLOB_OPTIONS, isWithinGlobLimits } from '../base/globs';
import type { Project } from '../project/project';
import { agentSettingInAllLayers } from './agent-settings';
import type { Note } from './types';

/** Tells the instructions and rules that `claudeMdExcludes` keeps from loading. Its globs are of absolute paths. */
export function excludeTest(project: Project): (note: Note) => boolean {
  const globs = agentSettingInAllLayers(project, 'claudeMdExcludes')
    .flat()
    .filter((glob): glob is string => typeof glob === 'string' && glob !== '' && isWithinGlobLimits(glob));
  const slashed = (file: string): string => file.replaceAll('\\', '/');
  const matches = picomatch(globs.map(slashed), GLOB_OPTIONS);
  return ({ file, realFile }) => [file, realFile].some(name => matches(slashed(name)));
}
