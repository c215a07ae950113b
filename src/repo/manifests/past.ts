/** What commits took out of manifests. Asked only once a note and the working tree disagree. */
import { mapOf, remembering } from '../../base/collections';
import { noteGap } from '../../base/gaps';
import { readBlobs } from '../blobs';
import { cachedAnswers } from '../cache';
import type { Commit, FileChange } from '../history';
import type { Repo } from '../repo';
import { parseManifest } from './formats';
import { declares, TOOLS } from './tools';
import type { Manifest, Requirement, Task } from './types';

const MAX_VERSIONS = 300;

interface Lost {
  tasks: { name: string; renamedTo?: string }[];
  tools: string[];
  /** As they stood before they were changed or removed. */
  versions: Requirement[];
}

export interface Loss extends Lost {
  path: string;
  commit: Commit;
}

type StoredLoss = [commit: string, lost: Lost];

/** Newest first. */
export async function findManifestLosses(repo: Repo, paths: readonly string[]): Promise<Loss[]> {
  for (const path of paths.filter(each => editsOf(repo, each).length > MAX_VERSIONS))
    noteGap(`Only the last ${MAX_VERSIONS} changes to ${path} are read.`);
  const stored = await cachedAnswers(repo.historyCache('manifests'), paths, open => traceManifests(repo, open));
  const losses = [...stored].flatMap(([path, each]) =>
    each.flatMap(([id, lost]) => {
      const commit = repo.history.commit(id);
      return commit ? [{ ...lost, path, commit }] : [];
    }),
  );
  return losses.sort((a, b) => b.commit.time - a.commit.time);
}

function editsOf({ history }: Repo, path: string): FileChange[] {
  return history.changesOf(path).filter(change => change.kind !== 'added');
}

async function traceManifests(repo: Repo, paths: string[]): Promise<Map<string, StoredLoss[]>> {
  const lastEditsOf = (path: string): FileChange[] => editsOf(repo, path).slice(0, MAX_VERSIONS);
  const blobs = await readBlobs(
    repo,
    paths.flatMap(lastEditsOf).flatMap(change => [change.before, change.after]),
  );
  return mapOf(paths, path => traceManifest(path, lastEditsOf(path), blobs));
}

function traceManifest(path: string, edits: FileChange[], blobs: ReadonlyMap<string, string>): StoredLoss[] {
  const version = remembering((blob?: string) => {
    const text = blobs.get(blob ?? '');
    return text === undefined ? undefined : parseManifest(path, text);
  });
  return edits.flatMap((change): StoredLoss[] => {
    const { commit, kind } = change;
    const [before, after] = [version(change.before), version(change.after)];
    if (!before || (kind !== 'deleted' && after?.broken !== false)) return [];
    const lost = compare(before, after);
    return lost.tasks.length + lost.tools.length + lost.versions.length > 0 ? [[commit.id, lost]] : [];
  });
}

function compare(before: Manifest, after: Manifest | undefined): Lost {
  const removed = tasksOnlyIn(before, after);
  const added = after ? tasksOnlyIn(after, before) : [];
  const spell = ({ name, version }: Requirement): string => `${name} ${version}`;
  const kept = new Set(after && requirementsOf(after).map(spell));
  return {
    tasks: removed.map(task => ({ name: task.name, renamedTo: newNameOf(task, added) })),
    tools: TOOLS.filter(tool => declares(before, tool) && !(after && declares(after, tool))).map(({ id }) => id),
    versions: requirementsOf(before).filter(requirement => !kept.has(spell(requirement))),
  };
}

export function requirementsOf({ runtimes, dependencies }: Manifest): Requirement[] {
  return [...runtimes, ...dependencies];
}

function tasksOnlyIn(manifest: Manifest, other: Manifest | undefined): Task[] {
  const names = new Set(other?.tasks.map(({ name }) => name));
  return manifest.tasks.filter(({ name }) => !names.has(name));
}

function newNameOf({ body }: Task, added: Task[]): string | undefined {
  const twins = added.filter(task => task.body === body);
  return body !== '' && twins.length === 1 ? twins[0]?.name : undefined;
}
