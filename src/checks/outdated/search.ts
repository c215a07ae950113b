/** What the searches for old values share. */
import type { Anchor } from '../../anchors/types';
import type { WrittenAt } from '../../anchors/written';
import { groupBy } from '../../base/collections';
import { relativePosix } from '../../base/paths';
import { holds } from '../../memory/places';
import type { Entry, Note } from '../../memory/types';
import { readBlobs } from '../../repo/blobs';
import type { FileChange } from '../../repo/history';
import type { Repo } from '../../repo/repo';
import type { WorkingTree } from '../../repo/working-tree';

export interface ValueSearch {
  tree: WorkingTree;
  notes: readonly Note[];
  anchors: readonly Anchor[];
  /** The files that have a symbol today, as far as they were read. */
  filesWith: (name: string) => string[];
  writtenAt: WrittenAt;
}

const SETTINGS_FILE = /^(?:config\/)?[^/]+\.(?:ya?ml|toml|json|ini|cfg|properties)$|^\.env\.\w+$/;
const MOST_SETTINGS_FILES = 30;
const MOST_VERSIONS = 50;

/** The project's own settings, which an entry may speak of without naming them. */
export function settingsFiles({ files }: Repo): string[] {
  return files.paths.filter(path => SETTINGS_FILE.test(path) && !path.includes('lock')).slice(0, MOST_SETTINGS_FILES);
}

export function namedFiles({ tree: { repo }, anchors }: ValueSearch): (entry: Entry) => string[] {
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
  const read = [...later.slice(0, MOST_VERSIONS), ...later.slice(MOST_VERSIONS).slice(-1)];
  const texts = await readBlobs(
    repo,
    read.map(({ after }) => after),
  );
  return read.find(({ after = '' }) => texts.has(after) && !isStillSo(texts.get(after) ?? ''));
}
