/** Files that were just renamed in the editor. No commit shows that yet, so the editor's word is the evidence. */
import path from 'node:path';
import { mentionsIn } from '../anchors/gather';
import { respell } from '../anchors/past/respell';
import { matchPath } from '../anchors/present/paths';
import { realPath } from '../base/files';
import { isInside, relativePosix } from '../base/paths';
import { gatherSnapshot, noteAt, type Snapshot } from '../checks/snapshot';
import { loadMemory } from '../memory/load';
import type { Project } from '../project/project';
import { PathSet } from '../repo/path-set';
import { enqueue, type Enqueued } from '../state/enqueue';
import type { Flagged } from './tidy/anchors/flagged';
import { planMoved } from './tidy/anchors/moved';
import { concealWording } from './tidy/lifecycle/conceal';

/** Absolute paths of a file or a folder. */
export interface Rename {
  from: string;
  to: string;
}

/** Queues one proposal that updates every mention of what was renamed. The files have already moved on disk. */
export async function queueRenames(project: Project, renames: readonly Rename[]): Promise<Enqueued> {
  const snapshot = await gatherSnapshot(project, loadMemory(project));
  const inProject = renames.flatMap(rename => {
    const [from, to] = [withinCheckout(project, rename.from), withinCheckout(project, rename.to)];
    return from && to ? [{ from, to }] : [];
  });
  const drafts = planMoved(snapshot, anchorsMovedBy(snapshot, inProject));
  const concealed = drafts.map(draft => concealWording(draft, snapshot.secrets.conceal));
  return enqueue(project, concealed, { memory: snapshot.memory, mode: 'ask' });
}

/** The editor may have opened the project through a symlink, and the old path can no longer be resolved whole. */
function withinCheckout({ checkout }: Project, file: string): string | undefined {
  const real = path.join(realPath(path.dirname(file)) ?? path.dirname(file), path.basename(file));
  return isInside(checkout, real) ? relativePosix(checkout, real) : undefined;
}

function anchorsMovedBy(snapshot: Snapshot, renames: readonly Rename[]): Flagged[] {
  const { repo, memory } = snapshot;
  const carry = (file: string, side: keyof Rename, other: keyof Rename): string => {
    const rename = renames.find(each => `${file}/`.startsWith(`${each[side]}/`));
    return rename ? rename[other] + file.slice(rename[side].length) : file;
  };
  const before = new PathSet(repo.files.paths.map(file => carry(file, 'to', 'from')));

  return mentionsIn(repo, memory.stores).flatMap((mention): Flagged[] => {
    if (mention.kind !== 'path' || !noteAt(snapshot, mention).note.writable) return [];
    const [from, ambiguous] = matchPath(repo, before, mention);
    if (from === undefined || ambiguous !== undefined || mention.stance === 'elsewhere') return [];
    const to = carry(from, 'from', 'to');
    if (to === from || `/${to}`.endsWith(`/${mention.path.replace(/\/$/, '')}`)) return [];
    const rewrite = respell(repo, mention, from, to);
    if (rewrite?.replacement === rewrite?.text) return [];
    return [
      { ...mention, state: 'moved', cause: { kind: 'renamed', from, to, story: `was renamed to ${to}`, rewrite } },
    ];
  });
}
