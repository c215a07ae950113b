/** What only looks like a loss: another checkout's files, text that was moved, and what git removed. */
import path from 'node:path';
import { groupBy, uniqueBy } from '../../base/collections';
import { readText, stat } from '../../base/files';
import { ancestors, isInside } from '../../base/paths';
import { splitLines } from '../../base/text';
import type { Project } from '../../project/project';
import { locateProject } from '../../project/site';
import { openGit } from '../../repo/git';
import { trackingOf, type Tracking } from '../../repo/tracked-notes';
import { textIfKept } from '../../state/blobs';
import { finalTarget } from '../../state/content';
import { checkoutFinder, netChanges, readEntries, type JournalEntry } from '../../state/journal';
import { isReadOnlyLink } from '../linked-notes';
import { bodyLines, lacksMostOf, linesNotIn, saysUnchanged } from './cut-text';
import type { NoteLoss } from './open-losses';

/** Text may be copied to its new place this long before it leaves the old one. */
const MOVE_MS = 3_600_000;

export async function unexplained(project: Project, losses: readonly NoteLoss[]): Promise<NoteLoss[]> {
  const journal = readEntries(project);
  const checkoutOf = checkoutFinder(project, journal);
  const isHere = (file: string): boolean => checkoutOf(file) === project.checkout;
  const ownJournal = journal.map(entry => ({ ...entry, files: entry.files.filter(({ file }) => isHere(file)) }));

  // What a read-only symlink leads to is edited by its owner, and a symlink and its target are one note.
  const own = uniqueBy(
    losses.filter(({ file }) => isHere(file) && !isReadOnlyLink(project, file)),
    ({ kind, file }) => `${kind} ${finalTarget(file)}`,
  );
  const left = notMoved(project, own, ownJournal);
  const byGit = await removedByGit(project, left);
  return left.filter(loss => !byGit.has(loss));
}

function notMoved(project: Project, losses: readonly NoteLoss[], journal: readonly JournalEntry[]): NoteLoss[] {
  const from = Date.parse(losses[0]?.entry.at ?? '') - MOVE_MS;
  const recent = journal.filter(({ at, action }) => action !== 'baseline' && Date.parse(at) >= from);
  const versionKey = (file: string, blob?: string): string => `${blob ?? ''} ${file}`;
  const writtenAt = new Map(
    recent.flatMap(({ files }, at) => files.map(({ file, after }) => [versionKey(file, after?.blob), at] as const)),
  );
  // When each line, and each whole version, turned up in a note that still has it.
  const arrivedAt = new Map<string, number>();
  for (const { file, before, after } of netChanges(recent)) {
    if (!after || after.blob === before?.blob) continue;
    const at = writtenAt.get(versionKey(file, after.blob)) ?? 0;
    const lines = linesNotIn(textIfKept(project, after) ?? '', textIfKept(project, before) ?? '');
    for (const key of [after.blob, ...lines]) arrivedAt.set(key, Math.max(at, arrivedAt.get(key) ?? 0));
  }

  return losses.filter(({ kind, file, version }) => {
    const cameLater = (key: string): boolean =>
      (arrivedAt.get(key) ?? -1) > (writtenAt.get(versionKey(file, version.blob)) ?? -1);
    if (cameLater(version.blob)) return false;
    const [whole, now] = [textIfKept(project, version) ?? '', readText(file) ?? ''];
    if (kind === 'deleted' && bodyLines(whole).length === 0) return true;
    const named = new Set(filesNamedIn(project, file, now).flatMap(each => bodyLines(readText(each) ?? '')));
    return lacksMostOf(whole, now, line => cameLater(line) || named.has(line));
  });
}

/** A note that was split up imports or links its parts, which need not be memory. */
function filesNamedIn({ checkout }: Project, file: string, text: string): string[] {
  const names = new Set(text.split(/[^\p{L}\p{N}./_-]+/u).flatMap(word => /^.+\.md/i.exec(word)?.[0] ?? []));
  const dirs = [path.dirname(file), checkout];
  return dirs.flatMap(dir => [...names].map(name => path.resolve(dir, name)).filter(each => isInside(dir, each)));
}

async function removedByGit(project: Project, losses: readonly NoteLoss[]): Promise<Set<NoteLoss>> {
  const byGit = new Set<NoteLoss>();
  const notes = losses.map(loss => ({
    loss,
    file: finalTarget(loss.file),
    text: textIfKept(project, loss.version) ?? '',
  }));
  // A submodule, or an agent's folder that is kept in git, has a repository of its own.
  const repositoryOf = (file: string): string | undefined => ancestors(file).find(dir => stat(path.join(dir, '.git')));
  for (const [checkout, group] of groupBy(notes, ({ file }) => repositoryOf(file))) {
    if (checkout === undefined) continue;
    const git = openGit(locateProject(checkout, project.surroundings));
    const answers = git && (await trackingOf(git, checkout, group));
    for (const [at, { loss, text }] of group.entries()) {
      const tracking = answers?.[at];
      // Without git's answer, nothing backs a warning about the project's own files.
      if (tracking ? isGitsDoing(loss, text, tracking) : checkout === project.checkout) byGit.add(loss);
    }
  }
  return byGit;
}

function isGitsDoing({ kind, file }: NoteLoss, whole: string, tracking: Tracking): boolean {
  const { expected, holdsVersion, wasTracked, wasCommitted } = tracking;
  const now = readText(file);
  if (expected === undefined) return now === undefined && wasTracked;
  if (kind === 'deleted') return false;
  // An agent commits its own mistake too.
  if (wasCommitted && linesNotIn(expected, whole).some(saysUnchanged)) return false;
  const isAsExpected = splitLines(now ?? '').join('\n') === splitLines(expected).join('\n');
  return isAsExpected || (holdsVersion && lacksMostOf(whole, expected));
}
