import picomatch from 'picomatch';
import { NightjarError } from '../base/errors';
import { GLOB_LIMITS, GLOB_OPTIONS, isWithinGlobLimits } from '../base/globs';
import { excerpt } from '../base/text';
import { CONFIG_FILE, type ProjectConfig } from './config';

/** Tests a relative path against a list of globs in the project file. A folder stands for all that is in it. */
export function configGlobs(config: ProjectConfig, key: 'ignore' | 'exclude'): (name: string) => boolean {
  if (config[key].length === 0) return () => false;
  const wild = config[key].find(glob => !isWithinGlobLimits(glob));
  if (wild !== undefined) {
    throw new NightjarError(`${CONFIG_FILE}: ${key}: "${excerpt(wild)}" is past the limit of ${GLOB_LIMITS}.`);
  }
  const globs = config[key].map(glob =>
    glob
      .normalize('NFC')
      .replaceAll('\\', '/')
      .replace(/(?<=.)\/$/, ''),
  );
  // A file that is meant to be withheld must not get out by a leading `/`, or by lying in a folder, as in `.gitignore`.
  const spellings = globs.flatMap(glob => (key === 'ignore' ? glob : [glob.replace(/^\.?\//, ''), `**/${glob}`]));
  const matcher = picomatch([...spellings, ...spellings.map(glob => `${glob}/**`)], GLOB_OPTIONS);
  return name => matcher(name.normalize('NFC'));
}
