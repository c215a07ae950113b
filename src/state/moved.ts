/** State is kept by a project's path. After a move, the history and the person's verdicts are copied from the old folder, which stays as it is. */
import path from 'node:path';
import { projectSlug } from '../agents/claude/project-folders';
import { compareText, uniqueBy } from '../base/collections';
import { ifPossible } from '../base/errors';
import { listFolder, readText, stat } from '../base/files';
import { ancestors } from '../base/paths';
import type { Project } from '../project/project';
import { GUARD_FOLDER } from '../project/site';
import { readStored, writeStateFile, writeStored } from '../project/stored';
import { readBlob, storeBlob } from './blobs';
import { DECISIONS, listDecisions } from './decisions';
import { explainingFailure } from './failure';
import { batchNumbers, BEFORE_MOVE, readEntries, withPaths } from './journal';
import { updateStored, withLock } from './lock';
import {
  FORMER_HOMES,
  homesOf,
  identityOf,
  notePlace,
  cloneIdOf,
  pathMover,
  PLACE,
  type Homes,
  type ProjectPlace,
} from './place';

/** Takes over the history that this very folder had under another path. State that cannot be used stops no command. */
export function followMove(project: Project): void {
  const [identity, origin] = [identityOf(project.root), cloneIdOf(project)];
  // One folder may be mounted in two places, and a copy is no move while the original stands.
  const isFormer = (former: Project, place: ProjectPlace): boolean =>
    (identity !== null && place.identity === identity && identityOf(place.root) !== identity) ||
    (origin !== undefined && place.origin === origin && !stat(place.root) && endedBefore(former, project));
  for (const former of otherStates(project)) {
    ifPossible(() => {
      const place = readStored(former, PLACE);
      if (!place || !isFormer(former, place)) return;
      takeHistory(project, former, place);
      withLock(project, () => copyVerdicts(project, former));
      withLock(former, () => writeStored(former, PLACE, { ...place, identity: null, origin: undefined }));
    });
  }
  if (batchNumbers(project).length > 0) ifPossible(() => explainingFailure(project.stateDir, () => notePlace(project)));
}

/** For a project that was copied or cloned anew, and is known only by the auto memory that it has merged. */
export function takeHistoryOfMemory(project: Project, memory: string): void {
  const slug = path.basename(path.dirname(memory));
  for (const former of otherStates(project)) {
    ifPossible(() => {
      // Another project may have looked at this memory as a further folder.
      if ((readStored(former, PLACE)?.memory ?? memory) !== memory) return;
      const files = new Set(readEntries(former).flatMap(entry => entry.files.map(({ file }) => file)));
      const dirs = [...files].flatMap(ancestors);
      const root = dirs.find(dir => projectSlug(dir) === slug) ?? memory;
      if (dirs.includes(memory)) takeHistory(project, former, { root, memory });
    });
  }
}

/** The other projects in which Nightjar has run. */
export function otherPlaces(project: Project): ProjectPlace[] {
  return otherStates(project).flatMap(other => ifPossible(() => readStored(other, PLACE)) ?? []);
}

/** Two copies that were in use side by side have two histories. */
function endedBefore(former: Project, project: Project): boolean {
  const [last, first] = [readEntries(former).at(-1), readEntries(project)[0]];
  return !last || !first || last.at <= first.at;
}

function otherStates(project: Project): Project[] {
  const parent = path.dirname(project.stateDir);
  const dirs = listFolder(parent).map(({ name }) => path.join(parent, name));
  return dirs.filter(dir => dir !== project.stateDir).map(stateDir => ({ ...project, stateDir }));
}

function takeHistory(project: Project, former: Project, { root, memory }: Pick<ProjectPlace, 'root' | 'memory'>): void {
  const homes = { stateDir: former.stateDir, memory, root };
  const moved = pathMover(homes, homesOf(project));
  const entries = readEntries(former).map(entry => withPaths(entry, moved));
  const versions = entries.flatMap(({ files }) => files).flatMap(({ before, after }) => [before, after]);

  withLock(project, () => {
    for (const blob of new Set(versions.flatMap(version => version?.blob ?? []))) {
      const bytes = ifPossible(() => readBlob(former, blob));
      if (bytes) storeBlob(project, bytes, { flush: false });
    }
    const known = new Set(readEntries(project).map(({ id }) => id));
    updateStored(project, BEFORE_MOVE, earlier => [...earlier, ...entries.filter(({ id }) => !known.has(id))]);
    ifPossible(() => takeDecisions(project, former, homes));
    notePlace(project);
  });
}

function takeDecisions(project: Project, former: Project, homes: Homes): void {
  const places = [...readStored(former, FORMER_HOMES), homes];
  updateStored(project, FORMER_HOMES, own => uniqueBy([...own, ...places], place => JSON.stringify(place)));
  const decisions = uniqueBy([former, project].flatMap(listDecisions), ({ id, at }) => `${id} ${at}`);
  decisions.sort((a, b) => compareText(a.at, b.at));
  writeStored(project, DECISIONS, decisions);
}

/** What the new place has already stays. */
function copyVerdicts(project: Project, former: Project): void {
  const guards = listFolder(path.join(former.stateDir, GUARD_FOLDER)).map(({ name }) => path.join(GUARD_FOLDER, name));
  for (const name of ['dismissed.json', 'still-true.json', 'verdicts.json', ...guards]) {
    const text = readText(path.join(former.stateDir, name), Infinity);
    if (text !== undefined && !stat(path.join(project.stateDir, name))) writeStateFile(project, name, text);
  }
}
