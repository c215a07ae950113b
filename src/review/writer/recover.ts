/** Takes back a write that was begun and not committed, because it failed or its process was killed. */
import { NightjarError } from '../../base/errors';
import { isFile } from '../../base/files';
import { splitLines } from '../../base/text';
import { lineDistance } from '../../edits/match';
import { merge } from '../../edits/merge';
import { displayPath, type Project } from '../../project/project';
import { DamagedState, readStored } from '../../project/stored';
import { loadContent, readContent, sameBytes, type Content } from '../../state/content';
import { INTENT, isOurs, netChanges, type FileChange, type JournalEntry } from '../../state/journal';
import { withLock } from '../../state/lock';
import { discardStaged, hasIntent, stagedFiles } from '../../state/staged';
import { discardLeftovers, isPrepared, removeEmptyFolders, swapAll, type Swap } from './swap';

/**
 * Call it before reading memory. It returns a sentence for the user if there was something to take back. The process
 * whose write failed knows which files it had `written`; after a kill, that is read from the files.
 */
export function recover(project: Project, written?: ReadonlySet<string>): string | undefined {
  if (!hasIntent(project) && stagedFiles(project).length === 0) return undefined;
  return withLock(project, () => {
    if (!hasIntent(project)) return undefined;
    const entries = readIntent(project).filter(isOurs);
    const stuck = netChanges(entries).filter(change => !takeBack(project, change, written?.has(change.file)));
    discardStaged(project);
    const [first] = entries;
    if (!first) return undefined;
    const names = stuck.map(({ file }) => displayPath(project, file)).join(', ');
    const exception = stuck.length === 0 ? '' : `, except in ${names}, where the same lines have changed since`;
    return `Nightjar was interrupted during "${first.title}". That was taken back${exception}.`;
  });
}

function readIntent(project: Project): JournalEntry[] {
  try {
    return readStored(project, INTENT);
  } catch (error) {
    // Once the person has moved it aside, what it staged would pass for committed.
    if (error instanceof DamagedState) discardStaged(project, { keepIntent: true });
    throw error;
  }
}

function takeBack(project: Project, change: FileChange, isKnownWritten: boolean | undefined): boolean {
  const { file, newFolder } = change;
  const { before, after } = loadChange(project, change);
  const now = readContent(file);
  // To pass over it would leave half of the write in memory for good.
  if (!now && isKnownWritten !== false && isFile(file)) {
    throw new NightjarError(`${file} cannot be read, so an interrupted change to it cannot be taken back yet.`);
  }
  const looksWritten = sameBytes(now, after) || (now && distance(now, after) < distance(now, before));
  const wasWritten = isKnownWritten ?? (!(after && isPrepared(file, after)) && looksWritten);
  discardLeftovers(file);
  if (wasWritten && !sameBytes(now, before)) {
    const earlier = withoutChange({ file, before, after }, now);
    if ('obstacle' in earlier) return false;
    swapAll([{ file, before: now, after: earlier.content }]);
  }
  if (newFolder !== undefined) removeEmptyFolders(file, newFolder);
  return true;
}

export function loadChange(project: Project, { file, before, after }: FileChange): Swap {
  return { file, before: loadContent(project, before), after: loadContent(project, after) };
}

/** What a file would hold now, had one change to it not been made. */
export function withoutChange(
  { before, after }: Swap,
  now: Content | undefined,
): { content: Content | undefined } | { obstacle: string } {
  if (sameBytes(now, after)) return { content: before };
  if (!now) return { obstacle: 'is gone' };
  const merged = merge(after?.bytes.toString(), before?.bytes.toString(), now.bytes.toString());
  if ('obstacle' in merged) return merged;
  return { content: merged.text === undefined ? undefined : { ...now, bytes: Buffer.from(merged.text) } };
}

function distance(one: Content, other: Content | undefined): number {
  return lineDistance(splitLines(one.bytes.toString()), splitLines(other?.bytes.toString() ?? ''));
}
