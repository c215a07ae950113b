/** What the searches for outdated entries share. */
import type { Anchored } from '../../anchors/gather';
import { groupBy } from '../../base/collections';
import { noteGap } from '../../base/gaps';
import { relativePosix } from '../../base/paths';
import { holds } from '../../memory/places';
import type { Entry } from '../../memory/types';
import { readBlobs } from '../../repo/blobs';
import type { FileChange } from '../../repo/history';
import type { Manifests } from '../../repo/manifests/present';
import type { Repo } from '../../repo/repo';
import type { WorkingTree } from '../../repo/working-tree';
import { noteAt, type Snapshot } from '../../snapshot/snapshot';
import type { Spot } from './outdated';

export interface Search extends Pick<Snapshot, 'repo' | 'notes' | 'writtenAt'> {
  /** The entries of the notes that describe this project. */
  entries: Entry[];
}

export interface ManifestSearch extends Search {
  manifests: Manifests;
}

export interface ValueSearch extends Search, Pick<Anchored, 'anchors' | 'filesWith'> {
  tree: WorkingTree;
}

const SETTINGS_FILE = /^(?:config\/)?[^/]+\.(?:ya?ml|toml|json|ini|cfg|properties)$|^\.env\.\w+$/;
const MOST_SETTINGS_FILES = 30;
const VERSIONS_AT_ONCE = 50;

/** The project's own settings, which an entry may speak of without naming them. */
export function settingsFiles({ files }: Repo): string[] {
  const all = files.paths.filter(path => SETTINGS_FILE.test(path) && !path.includes('lock'));
  if (all.length > MOST_SETTINGS_FILES)
    noteGap(
      `Of ${all.length} settings files, only ${MOST_SETTINGS_FILES} and those that an entry names are searched for old values.`,
    );
  return all.slice(0, MOST_SETTINGS_FILES);
}

export function namedFiles({ repo, anchors }: ValueSearch): (entry: Entry) => string[] {
  const byNote = groupBy(
    anchors.filter(({ kind }) => kind === 'path'),
    ({ file }) => file,
  );
  return entry =>
    (byNote.get(entry.file) ?? []).flatMap(anchor =>
      anchor.target && holds(entry, anchor) ? relativePosix(repo.project.checkout, anchor.target.file) : [],
    );
}

/** The first change after `then` whose version of the file no longer passes the test. Nothing if none is committed. */
export async function changeThatEnded(
  repo: Repo,
  then: FileChange,
  isStillSo: (text: string) => boolean,
): Promise<FileChange | undefined> {
  const all = repo.history.changesOf(then.path);
  const later = all.slice(0, all.indexOf(then)).reverse();
  while (later.length > 0) {
    const read = later.splice(0, VERSIONS_AT_ONCE);
    const texts = await readBlobs(
      repo,
      read.map(({ after }) => after),
    );
    const end = read.find(({ after = '' }) => texts.has(after) && !isStillSo(texts.get(after) ?? ''));
    if (end) return end;
  }
  return undefined;
}

export function lineAt({ notes }: Search, at: Spot): string {
  return noteAt({ notes }, at).note.lines[at.line - 1] ?? '';
}
