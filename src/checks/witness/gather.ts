/** The repository as witness: where its manifests, lock files and history speak against an entry. */
import type { WrittenAt } from '../../anchors/written';
import { rememberingEach } from '../../base/collections';
import { isInside } from '../../base/paths';
import type { Note, Store } from '../../memory/types';
import { Manifests } from '../../repo/manifests/present';
import type { Repo } from '../../repo/repo';
import { commandsIn } from './commands';
import type { Dispute, Statement } from './dispute';
import { findFilledGaps } from './filled-gaps';
import { findMissingTasks } from './missing-tasks';
import { findOutdatedVersions } from './outdated-versions';
import { findReplacedTools } from './replaced-tools';

export interface Testimony {
  staleCommands: Dispute[];
  contradictions: Dispute[];
}

const statementsIn = rememberingEach((note: Note): Statement[] =>
  note.entries.map(entry => ({ note, entry, commands: commandsIn(entry) })),
);

export async function gatherTestimony(repo: Repo, stores: readonly Store[], writtenAt: WrittenAt): Promise<Testimony> {
  const statements = stores
    .filter(store => isAboutProject(store, repo))
    .flatMap(store => store.notes)
    .flatMap(statementsIn);
  if (statements.length === 0) return { staleCommands: [], contradictions: [] };

  const hearing = { statements, manifests: new Manifests(repo), writtenAt };
  const staleCommands = await findMissingTasks(hearing);
  const contradictions = [
    ...(await findReplacedTools(hearing)),
    ...(await findOutdatedVersions(hearing)),
    ...findFilledGaps(hearing),
  ];
  // Another project's notes may be in a shared store.
  const shared = new Set(stores.flatMap(store => (store.shared ? store.notes.map(note => note.file) : [])));
  const weigh = (dispute: Dispute): Dispute => (shared.has(dispute.file) ? { ...dispute, doubtful: true } : dispute);
  return { staleCommands: staleCommands.map(weigh), contradictions: contradictions.map(weigh) };
}

/** The user's own stores serve every project, and so do instructions in a folder above this one. */
function isAboutProject({ scope, dir }: Store, { project }: Repo): boolean {
  return scope === 'project' && (dir === project.checkout || !isInside(dir, project.checkout));
}
