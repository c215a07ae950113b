/** The history and the archive: reading them, restoring from them, and purging them. */
import { loadMemory } from '../agents/load';
import { ifPossible, NightjarError } from '../base/errors';
import { dismissForMe } from '../checks/dismissals';
import type { Memory } from '../memory/types';
import { displayPath, type Project } from '../project/project';
import type { Changed } from '../review/accept';
import { exportHistory } from '../review/export-git';
import {
  findChange,
  findInHistory,
  listHistory,
  markLooked,
  sinceLastLook,
  textsOfChange,
  withDiffs,
  type HistoryItem,
  type News,
} from '../review/history';
import { linesNotIn } from '../review/losses/cut-text';
import { findLoss, vanishedNotes, type Vanished } from '../review/losses/vanished';
import { describePurge, purge, type Purged } from '../review/purge';
import { restoreVersion } from '../review/restore';
import { findArchived, previewArchived, restoreArchived } from '../review/restore-archived';
import type { ConfirmRestore, Restored, RestoreOptions } from '../review/restore-preview';
import { listArchive, successorsOf, type Archived, type Succession } from '../state/archive';
import { unreadableCopy } from '../state/blobs';
import { diffOf, type FileDiff } from '../state/proposal';
import { recordOutsideChanges } from '../state/seen';
import { hasWords } from './data';

export interface ChangeList {
  /** Newest first. */
  changes: ShownChange[];
  total: number;
  vanished?: Vanished;
}

export type ShownChange = Omit<HistoryItem, 'files'> & { files: (HistoryItem['files'][number] | FileDiff)[] };

export interface OpenedArchived {
  archived: Archived;
  successors: Succession[];
  /** The lines that restoring it adds to other files, such as a note's line in the index. */
  alsoRestores: { file: string; text: string }[];
}

type Asking = Pick<RestoreOptions, 'askAlways'>;

/** `within` is a path. `name` is what a person typed for one, and must be in the history. */
export async function listChanges(
  project: Project,
  { within, name, limit, diff }: { within?: string; name?: string; limit?: number; diff?: boolean } = {},
): Promise<ChangeList> {
  recordedMemory(project);
  const all = listHistory(project, name ? findInHistory(project, name) : within);
  const latest = all.slice(0, limit);
  const changes = diff ? withDiffs(project, latest) : latest;
  return { changes, total: all.length, vanished: await vanishedNotes(project) };
}

/** One change with its diffs, or all the changes that make up one loss. */
export async function showChange(project: Project, id: string): Promise<ShownChange[]> {
  const loss = await findLoss(project, id);
  const ids = loss ? new Set([loss, ...loss.losses].map(({ entry }) => entry.id)) : [id];
  const history = listHistory(project);
  const changes = [...ids].map(each => findChange(history, each));
  return withDiffs(project, changes);
}

/** What was written or deleted outside Nightjar since `markLooked`. */
export async function news(project: Project): Promise<News & { diffs: FileDiff[]; vanished?: Vanished }> {
  recordedMemory(project);
  const found = sinceLastLook(project);
  return { ...found, diffs: found.files.map(texts => diffOf(project, texts)), vanished: await vanishedNotes(project) };
}

/** `before` is the id of a change, or of a loss. `remarks` tell of files whose stored version cannot be read. */
export async function restoreEarlier(
  project: Project,
  target: string,
  options: Asking & { before?: string },
  confirm?: ConfirmRestore,
): Promise<{ restored: Restored; remarks: string[] } | undefined> {
  recordedMemory(project);
  const meant = findInHistory(project, target);
  const restored = await restoreVersion(project, meant, options.before, { ...options, confirm });
  return restored && { restored, remarks: (restored.unreadable ?? []).map(file => unreadableCopy(project, file)) };
}

export function exportToGit(project: Project, dir: string): ReturnType<typeof exportHistory> {
  return exportHistory(project, recordedMemory(project), dir);
}

/** Removes `text`, or else every credential that Nightjar recognises, for good. */
export async function purgeSecrets(
  project: Project,
  text?: string,
): Promise<{ purged: Purged; summary: string; stillIn: string[] }> {
  const purged = await purge(project, recordedMemory(project), text);
  return { purged, summary: describePurge(purged), stillIn: purged.stillIn.map(file => displayPath(project, file)) };
}

/** The archived texts that have all of these words. */
export function showArchive(project: Project, words: string[] = []): Archived[] {
  return listArchive(project).filter(item => hasWords(item, words));
}

export function showArchived(project: Project, id: string): OpenedArchived {
  const archive = listArchive(project);
  const archived = findArchived(archive, id);
  const others =
    ifPossible(() => previewArchived(project, id))?.texts.filter(({ file }) => file !== archived.file) ?? [];
  const alsoRestores = others.flatMap(({ file, before = '', after = '' }) =>
    linesNotIn(after, before).map(text => ({ file, text })),
  );
  return { archived, successors: successorsOf(project, archived, archive), alsoRestores };
}

export function unarchive(
  project: Project,
  id: string,
  options: Asking = {},
  confirm?: ConfirmRestore,
): Promise<Changed | undefined> {
  return restoreArchived(project, id, { ...options, confirm });
}

/** Gives quarantined text back to the agent. A person has now read it, so it is not flagged again until it changes. */
export async function release(
  project: Project,
  id: string,
  options: Asking = {},
  confirm?: ConfirmRestore,
): Promise<Changed | undefined> {
  const { checkProject } = await import('../checks/check');
  const item = findArchived(listArchive(project), id);
  if (!item.quarantined) throw new NightjarError(`${item.id} is not in quarantine. Restore it instead.`);
  const known = new Set((await checkProject(project)).findings.map(({ key }) => key));
  const restored = await restoreArchived(project, item.id, { ...options, confirm, release: true });
  if (!restored) return undefined;
  for (const finding of (await checkProject(project)).findings) {
    const cameBack = !known.has(finding.key) && restored.files.includes(finding.file);
    if (cameBack && finding.rule === 'untrusted-source') dismissForMe(project, finding);
  }
  return restored;
}

export { markLooked, textsOfChange };

/** Memory as it is now, with the journal brought up to date. */
function recordedMemory(project: Project): Memory {
  const memory = loadMemory(project);
  recordOutsideChanges(project, memory);
  return memory;
}
