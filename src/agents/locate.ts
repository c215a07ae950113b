/** Asks every agent where its memory is. */
import path from 'node:path';
import { listFolder } from '../base/files';
import { ancestors, isInside } from '../base/paths';
import { LIMITS } from '../memory/limits';
import { isMarkdown } from '../memory/note';
import type { Project } from '../project/project';
import { AGENTS, MAIN_AGENT } from '.';
import type { Agent, LocatedStore, StoreSource } from './agent';
import { memoryFolder } from './claude/memory-folder';
import { isConfirmed } from './ownership';

/** Other people's code and build output. Hidden folders, where skills are vendored, are passed over too. */
const NOT_OURS = new Set([
  'node_modules',
  'vendor',
  'third_party',
  'target',
  'dist',
  'venv',
  'site-packages',
  '__pycache__',
  'Pods',
]);

export interface ProjectWalk {
  /** Folders that hold some agent's landmark, the outermost first. */
  dirs: string[];
  /** Every Markdown file that was passed. */
  documents: string[];
  complete: boolean;
}

/** Walks the working tree itself, since local memory is ignored by git and git may not run. */
export function walkProject(checkout: string): ProjectWalk {
  const walk: ProjectWalk = { dirs: [], documents: [], complete: true };
  const landmarks = new Set(AGENTS.flatMap(agent => agent.landmarks));
  const queue = [checkout];
  for (const dir of queue) {
    const children = listFolder(dir);
    const isOtherRepositoryOrSkill =
      dir !== checkout && children.some(({ name }) => name === '.git' || name === 'SKILL.md');
    if (isOtherRepositoryOrSkill) continue;
    if (children.some(({ name }) => landmarks.has(name))) walk.dirs.push(dir);
    for (const child of children) {
      if (isMarkdown(child.name)) walk.documents.push(dir + path.sep + child.name);
      if (!child.isDirectory() || child.name.startsWith('.') || NOT_OURS.has(child.name)) continue;
      if (queue.length < LIMITS.projectFolders) queue.push(dir + path.sep + child.name);
      else walk.complete = false;
    }
  }
  return walk;
}

/** Every place where this project's memory may be, with the files that are there. */
export function locateStores(
  project: Project,
  walk = walkProject(project.checkout),
): { stores: LocatedStore[]; walk: ProjectWalk } {
  const opened = ancestors(project.folder).filter(dir => isInside(project.checkout, dir));
  const marked = walk.dirs.map(dir => ({ dir, names: new Set(listFolder(dir).map(({ name }) => name)) }));
  const storesOf = (agent: Agent): LocatedStore[] => {
    const own = marked.flatMap(({ dir, names }) => (agent.landmarks.some(name => names.has(name)) ? dir : []));
    return agent.stores({ project, dirs: [...new Set([project.checkout, ...own, ...opened])] }).map(readBy(agent));
  };
  const readBy =
    ({ id }: Agent) =>
    (store: StoreSource): LocatedStore => ({
      ...store,
      agentId: id,
      unconfirmed: store.needsConfirming === true && !isConfirmed(project, store.dir),
    });
  const added = project.surroundings.memoryFolders.map(addedFolder).map(readBy(MAIN_AGENT));
  return { stores: [...AGENTS.flatMap(storesOf), ...added], walk };
}

function addedFolder(dir: string): StoreSource {
  return {
    ...memoryFolder(dir),
    kind: 'folder',
    addedByUser: true,
    scope: 'project',
    label: path.basename(dir),
    loadedBy: 'agent',
    loading: 'You added this folder. It is checked as if an agent loaded its index at the start.',
  };
}
