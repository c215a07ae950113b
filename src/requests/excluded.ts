/** What the project file keeps from every model. */
import { rememberingEach } from '../base/collections';
import type { Note } from '../memory/types';
import { configGlobs } from '../project/config-globs';
import { displayPath, type Project } from '../project/project';

const testOf = rememberingEach(({ config }: Project) => configGlobs(config, 'exclude'));

/** By either name, since a symlink must not let a file out. */
export function isExcluded(project: Project, { file, realFile }: Pick<Note, 'file' | 'realFile'>): boolean {
  return (
    project.config.exclude.length > 0 && [file, realFile].some(each => testOf(project)(displayPath(project, each)))
  );
}
