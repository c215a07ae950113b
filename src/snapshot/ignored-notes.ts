import { relativePosix } from '../base/paths';
import type { Store } from '../memory/types';
import { configGlobs } from '../project/config-globs';
import type { Project } from '../project/project';

/** A glob may be relative to the project or to the note's store. */
export function ignoreTest(
  { config, checkout }: Project,
  notes: ReadonlyMap<string, { store: Store }>,
): (file: string) => boolean {
  if (config.ignore.length === 0) return () => false;
  const matches = configGlobs(config, 'ignore');
  return file =>
    [checkout, notes.get(file)?.store.dir].some(dir => dir !== undefined && matches(relativePosix(dir, file)));
}
