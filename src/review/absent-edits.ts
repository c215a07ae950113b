/** Finds the files that do not hold an edit, as on a branch that never had it. Undoing it there would add text. */
import { readText } from '../base/files';
import { isInside } from '../base/paths';
import { splitLines } from '../base/text';
import { lineDistance } from '../edits/match';
import { changesBetween } from '../edits/merge';
import type { Project } from '../project/project';
import { openGit } from '../repo/git';
import { branchOf } from '../repo/head';
import { fileVersions } from '../repo/tracked-notes';
import { textIfKept } from '../state/blobs';
import { isOurs, readEntries, type FileChange, type JournalEntry } from '../state/journal';

type JournalledChange = FileChange & { entry: JournalEntry };

/** By the id of each entry, the first of its files that lacks it. */
export async function filesLacking(project: Project, entries: readonly JournalEntry[]): Promise<Map<string, string>> {
  const journal = readEntries(project);
  const lacking = new Map<string, string>();
  for (const { id, files } of entries) {
    for (const change of files) {
      const steps = journal.flatMap(entry =>
        entry.files.filter(({ file }) => file === change.file).map(each => ({ ...each, entry })),
      );
      const at = steps.findIndex(({ entry }) => entry.id === id);
      if (!lacking.has(id) && (await lacks(project, change, steps, at))) lacking.set(id, change.file);
    }
  }
  return lacking;
}

/** `steps` are all changes to the file, and `at` is this one's place among them. */
async function lacks(
  project: Project,
  change: FileChange,
  steps: readonly JournalledChange[],
  at: number,
): Promise<boolean> {
  const { file } = change;
  const linesOf = (version: FileChange['after']): string[] => splitLines(textIfKept(project, version) ?? '');
  const [before, after, now] = [linesOf(change.before), linesOf(change.after), splitLines(readText(file) ?? '')];
  const isOutside = ({ entry }: JournalledChange): boolean => !isOurs(entry);
  const isOnlyOurs = !steps.slice(at).some(isOutside) && isSame(linesOf(steps.at(-1)?.after), now);
  if (!isOnlyOurs && lineDistance(now, before) < lineDistance(now, after)) return true;

  // On its own branch, the commit that had the lines may have been amended or squashed away.
  const branch = steps[at]?.entry.branch;
  if (branch !== undefined && branch === branchOf(project)) return false;

  // An edit that adds lines is known by them. Of a removal, only git can tell whether this branch ever had the lines.
  const [removed] = removedLines(before, after);
  const git = isInside(project.checkout, file) ? openGit(project) : undefined;
  if (removed === undefined || !git || after.some(line => line.trim() !== '' && !before.includes(line))) return false;
  const { commits, elsewhere } = await fileVersions(git, project.checkout, file);
  if (elsewhere.length === 0) return false;
  // Several accepts in a row have one commit before them and one after.
  const start = steps.slice(0, at).findLastIndex(isOutside) + 1;
  const end = steps.findIndex((step, place) => place > at && isOutside(step));
  const versions = steps
    .slice(start, end < 0 ? undefined : end)
    .flatMap(step => [linesOf(step.before), linesOf(step.after)]);
  if (!elsewhere.map(splitLines).some(lines => versions.some(version => isSame(version, lines)))) return false;
  const uncommitted = { before: commits[0]?.after, after: now.join('\n') };
  return ![uncommitted, ...commits].some(commit =>
    removedLines(splitLines(commit.before ?? ''), splitLines(commit.after ?? '')).includes(removed),
  );
}

/** The lines that went with none in their place. */
function removedLines(before: readonly string[], after: readonly string[]): string[] {
  return changesBetween('', before.join('\n'), after.join('\n'))
    .flatMap(change =>
      change.op === 'replace' && change.lines.join('').trim() === ''
        ? before.slice(change.line - 1, change.endLine)
        : [],
    )
    .filter(line => line.trim() !== '');
}

function isSame(one: readonly string[], other: readonly string[]): boolean {
  return one.join('\n') === other.join('\n');
}
