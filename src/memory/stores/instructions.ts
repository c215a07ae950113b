import path from 'node:path';
import { isFile, realPath } from '../../base/files';
import { ancestors, isInside } from '../../base/paths';
import type { Project } from '../../project/project';
import { importsOf } from '../imports';
import { isMarkdown, parseNothing, readNote, type NoteSource } from '../note';
import type { StoreFinder, StoreSource } from './finder';

const MAX_HOPS = 4;
const CLAUDE_FILES = ['CLAUDE.md', path.join('.claude', 'CLAUDE.md'), 'CLAUDE.local.md'];

export const instructionStores: StoreFinder = ({ project, dirs }) => {
  const { folder, checkout, agentDir } = project;
  const userFile = path.join(agentDir, 'CLAUDE.md');
  const claudeFiles = (dir: string): string[] =>
    CLAUDE_FILES.map(name => path.join(dir, name)).filter(file => file !== userFile && isFile(file));

  const atStart = ancestors(folder).reverse();
  const inside = [...new Set([...atStart.filter(dir => isInside(checkout, dir)), ...dirs])];
  const above = atStart.filter(dir => !isInside(checkout, dir)).flatMap(claudeFiles);
  const source = (file: string, dir: string): NoteSource => ({
    file,
    role: 'instructions',
    deferred: atStart.includes(dir) ? undefined : 'on-demand',
  });

  const own = inside.flatMap(dir => claudeFiles(dir).map(file => source(file, dir)));
  const fallbacks = inside
    .map(dir => ({ dir, file: path.join(dir, 'AGENTS.md') }))
    .filter(({ file }) => isFile(file))
    .map(({ dir, file }): NoteSource => {
      const isBlocked = ancestors(dir).some(parent => claudeFiles(parent).length > 0);
      return { ...source(file, dir), ...(isBlocked && { deferred: 'never' }) };
    });
  // A cloned repository must not be able to pull the user's other files into reports and prompts.
  const mayImport = (file: string): boolean =>
    isInside(checkout, file) || (isInside(agentDir, file) && isMarkdown(file));
  const usersOwn = (files: string[]): NoteSource[] =>
    withImports(
      project,
      files.map(file => ({ file, role: 'instructions' })),
      () => true,
    );

  return [
    instructionStore(checkout, 'Instructions', 'project', withImports(project, [...own, ...fallbacks], mayImport)),
    instructionStore(agentDir, 'Your instructions', 'user', usersOwn([userFile].filter(isFile))),
    ...(above.length > 0
      ? [instructionStore(path.dirname(checkout), 'Instructions above the project', 'user', usersOwn(above))]
      : []),
  ];
};

function instructionStore(dir: string, label: string, scope: StoreSource['scope'], notes: NoteSource[]): StoreSource {
  const loading = 'The agent loads these at the start; a nested one, when it reads a file in that folder.';
  return { kind: 'instructions', dir, scope, label, loadedBy: 'agent', loading, notes };
}

/** Each file followed by what it imports, in the order of loading. A file counts where it is first reached. */
function withImports(project: Project, tops: NoteSource[], mayImport: (realFile: string) => boolean): NoteSource[] {
  const seen = new Set<string>();
  const visit = (source: NoteSource, hops: number): NoteSource[] => {
    const realFile = realPath(source.file);
    if (realFile === undefined || seen.has(realFile) || (hops > 0 && !mayImport(realFile))) return [];
    seen.add(realFile);
    if (hops === MAX_HOPS) return [source];
    const imported = importsOf(readNote(source, realFile, project.surroundings), project.surroundings)
      .filter(({ file }) => isFile(file))
      .flatMap(({ file }) => {
        const makesClaims = isMarkdown(file) && !/^readme\b/i.test(path.basename(file));
        return visit(
          { ...source, file, importedBy: source.file, parse: makesClaims ? undefined : parseNothing },
          hops + 1,
        );
      });
    return [source, ...imported];
  };
  return tops.flatMap(source => visit(source, 0));
}
