import path from 'node:path';
import { realTarget } from '../base/files';
import { isInside } from '../base/paths';
import type { Project } from '../project/project';
import { isMarkdown } from './note';
import { locateStores } from './locate';

const INSTRUCTION_NAMES = new Set(['CLAUDE.md', 'CLAUDE.local.md', 'AGENTS.md']);
const RULE_OR_SKILL = /[\\/]\.claude[\\/](?:rules[\\/]|skills[\\/][^\\/]+[\\/]SKILL\.md$)/;

/** Tells which files accepting may write, whether or not they exist yet. Symlinks are resolved at each call. */
export function writableTest(project: Project, stores = locateStores(project).stores): (file: string) => boolean {
  const folders = stores.filter(store => store.kind !== 'instructions');
  const open = folders.filter(store => !store.unconfirmed && !store.readOnly).map(store => realTarget(store.dir));
  const closed = folders.filter(store => store.unconfirmed).map(store => realTarget(store.dir));
  return file => {
    const real = realTarget(file);
    if (!isMarkdown(real)) return false;
    if (open.some(dir => isInside(dir, real))) return true;
    const isNamed = INSTRUCTION_NAMES.has(path.basename(real)) || RULE_OR_SKILL.test(real);
    return isNamed && !closed.some(dir => isInside(dir, real) && !isInside(dir, project.checkout));
  };
}

export function isWritable(project: Project, file: string): boolean {
  return writableTest(project)(file);
}
