/** Where a project was when its history was written, and how to know its folder again after a move. */
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import * as v from 'valibot';
import { autoMemoryDir } from '../agents/claude/auto-memory';
import { readText, stat } from '../base/files';
import { contentId } from '../base/hash';
import { isInside } from '../base/paths';
import type { Project } from '../project/project';
import { readStored, writeStored, type StoredFile } from '../project/stored';

const ProjectPlace = v.object({
  root: v.string(),
  memory: v.string(),
  identity: v.nullable(v.string()),
  origin: v.optional(v.string()),
});
export type ProjectPlace = v.InferOutput<typeof ProjectPlace>;

export const PLACE: StoredFile<ProjectPlace | undefined> = {
  name: 'place.json',
  version: 1,
  schema: ProjectPlace,
  empty: () => undefined,
};

const Homes = v.object({ stateDir: v.string(), memory: v.string(), root: v.string() });
/** The folders whose paths change when a project moves. */
export type Homes = v.InferOutput<typeof Homes>;

/** A proposal's id holds its files' paths, so a rejection from before a move is known only by these. */
export const FORMER_HOMES: StoredFile<Homes[]> = {
  name: 'former-places.json',
  version: 1,
  schema: v.array(Homes),
  empty: () => [],
};

export function homesOf(project: Project): Homes {
  return { stateDir: project.stateDir, memory: autoMemoryDir(project), root: project.root };
}

/** Gives a file's path after a move between the two. */
export function pathMover(from: Homes, to: Homes): (file: string) => string {
  return file => {
    const home = (['stateDir', 'memory', 'root'] as const).find(name => isInside(from[name], file));
    return home ? path.join(to[home], path.relative(from[home], file)) : file;
  };
}

/** Identifies a folder across renames. An inode's number alone is soon given to another folder. */
export function identityOf(dir: string): string | null {
  const stats = stat(dir);
  return stats?.birthtimeMs ? `${stats.ino} ${stats.birthtimeMs}` : null;
}

/** Identifies a clone across a move to another disk: the first line of git's log of HEAD says when this clone was made. */
export function cloneIdOf({ gitDir }: Project): string | undefined {
  const log = gitDir && readText(path.join(gitDir, 'logs', 'HEAD'));
  return log ? contentId(log.split('\n', 1)) : undefined;
}

export function notePlace(project: Project): void {
  const { root } = project;
  const origin = cloneIdOf(project);
  const place = { root, memory: autoMemoryDir(project), identity: identityOf(root), ...(origin && { origin }) };
  if (!isDeepStrictEqual(readStored(project, PLACE), place)) writeStored(project, PLACE, place);
}
