/** The auto memory of every project on this machine. */
import path from 'node:path';
import { remembering } from '../../base/collections';
import { isFolder, listFolder, realPath } from '../../base/files';
import type { Project } from '../../project/project';
import { readNote } from '../../memory/note';
import type { Note } from '../../memory/types';
import { memoryNotes } from './memory-folder';
import { foldersBehind, projectSlug, SPELLED_LENGTH } from './project-folders';

export interface ProjectMemory {
  /** The memory folder. */
  dir: string;
  /** The project's folder. Once it is gone, only a transcript can still tell. */
  folder?: string;
  gone: boolean;
}

export function allProjectMemories({ agentDir, surroundings }: Project): ProjectMemory[] {
  const parent = path.join(agentDir, 'projects');
  const findFolder = folderFinder(surroundings.platform === 'win32');
  return listFolder(parent).flatMap(({ name }) => {
    const dir = path.join(parent, name, 'memory');
    if (listFolder(dir).length === 0) return [];
    const found = findFolder(name);
    const told = found === undefined ? foldersBehind(path.join(parent, name)) : [];
    const existing = found ?? told.find(isFolder);
    // A name that no path gives was chosen by the user, and says nothing about a folder.
    const isSlug = /^(?:-|[a-z]--)/i.test(name);
    return { dir, folder: existing ?? told[0], gone: isSlug && existing === undefined };
  });
}

export function readProjectNotes({ surroundings }: Project, { dir }: ProjectMemory): Note[] {
  return memoryNotes(dir).map(source => readNote(source, realPath(source.file) ?? source.file, surroundings));
}

/** A slug cannot be reversed, but the folders that exist can be tried against it, from the root down. */
function folderFinder(hasDrives: boolean): (slug: string) => string | undefined {
  const childrenOf = remembering((dir: string) =>
    listFolder(dir).flatMap(child => (child.isFile() ? [] : path.join(dir, child.name))),
  );
  const descend = (dir: string, slug: string): string | undefined => {
    for (const child of childrenOf(dir)) {
      const own = projectSlug(child).toLowerCase();
      if (own === slug && isFolder(child)) return child;
      const leadsOn =
        own.length > SPELLED_LENGTH ? slug.startsWith(own.slice(0, SPELLED_LENGTH)) : slug.startsWith(`${own}-`);
      const found = leadsOn ? descend(child, slug) : undefined;
      if (found !== undefined) return found;
    }
    return undefined;
  };
  return slug => descend(hasDrives ? `${slug.charAt(0)}:\\` : '/', slug.toLowerCase());
}
