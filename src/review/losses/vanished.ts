/** When losses are worth a warning, and the id under which they are restored. */
import path from 'node:path';
import { runsOf } from '../../base/collections';
import { dayOf } from '../../base/dates';
import { contentId } from '../../base/hash';
import { ancestors, isInside } from '../../base/paths';
import { capitalized, plural } from '../../base/text';
import { INDEX_FILE } from '../../memory/types';
import type { Project } from '../../project/project';
import { textIfKept } from '../../state/blobs';
import { readEntries, type JournalEntry } from '../../state/journal';
import { unreadEntries } from '../history';
import { findById } from '../proposals';
import { isCut } from './cut-text';
import { openLosses, type NoteLoss } from './open-losses';

export interface Vanished {
  files: string[];
  /** Restoring `folder` to before `change` brings back what is missing, and touches nothing else. */
  folder: string;
  /** The loss's own id. The id of a change in the history would take the whole folder back. */
  change: string;
  /** Such as "5 notes vanished at once". */
  summary: string;
  message: string;
}

/** So many deleted notes are no longer ordinary tidying. */
const MANY_NOTES = 5;
/** Steps that follow each other within this time are one event. */
const STEP_MS = 3_600_000;
/** A shell acts on these between double quotes. */
const UNQUOTABLE = /["$`!%\p{Cc}]/u;

const lossId = ({ id }: JournalEntry): string => contentId('loss', id);

/** What has been lost since the person last looked, if that is more than tidying. */
export async function vanishedNotes(project: Project): Promise<Vanished | undefined> {
  const suspects = openLosses(project, unreadEntries(project));
  if (!isAlarming(project, suspects)) return undefined;
  const losses = withoutEarlierTidying(project, await confirmed(project, suspects));
  const [first] = losses;
  if (!first || !isAlarming(project, losses)) return undefined;

  const files = [...new Set(losses.map(({ file }) => file))];
  const isFit = (dir: string): boolean => files.every(file => isInside(dir, file)) && !UNQUOTABLE.test(dir);
  const folder = ancestors(first.file).find(isFit) ?? path.parse(first.file).root;
  const isAtOnce = eventsOf(losses).length === 1;
  const summary = summarize(losses, isAtOnce);
  const message = `${summary} (${isAtOnce ? 'noticed' : 'since'} ${dayOf(first.entry.at)}).`;
  return { files, folder, change: lossId(first.entry), summary, message };
}

/** The change with which the loss of this id began, and all that is still missing since. Nothing for any other id. */
export async function findLoss(
  project: Project,
  id: string,
): Promise<{ entry: JournalEntry; losses: NoteLoss[] } | undefined> {
  const entries = readEntries(project);
  if (findById(entries, id)) return undefined;
  const starts = entries.map((entry, at) => ({ id: lossId(entry), entry, at }));
  const { entry, at } = findById(starts, id) ?? {};
  return entry && { entry, losses: await confirmed(project, openLosses(project, entries.slice(at))) };
}

/** Git is loaded only when there is something to ask it. */
async function confirmed(project: Project, losses: readonly NoteLoss[]): Promise<NoteLoss[]> {
  return (await import('./explained')).unexplained(project, losses);
}

function isAlarming(project: Project, losses: readonly NoteLoss[]): boolean {
  if (losses.length >= MANY_NOTES || losses.some(({ kind, isSlight }) => kind === 'cut' && !isSlight)) return true;
  const isIndex = (file: string): boolean => path.basename(file) === INDEX_FILE;
  // The agent soon starts a new index, which brings back no note.
  const wentWithIndex = ({ file, entry }: NoteLoss): boolean =>
    entry.files.some(
      other => !other.after && other.file !== file && isIndex(other.file) && isInside(path.dirname(other.file), file),
    );
  const heldMuch = ({ version }: NoteLoss): boolean => isCut(textIfKept(project, version) ?? '', '', () => false);
  return losses.some(loss => wentWithIndex(loss) || (isIndex(loss.file) && (losses.length > 1 || heldMuch(loss))));
}

/** A few notes that were deleted well before a loss are no part of it. */
function withoutEarlierTidying(project: Project, losses: NoteLoss[]): NoteLoss[] {
  const events = eventsOf(losses);
  const at = events.findIndex(event => isAlarming(project, event));
  return at < 0 || isAlarming(project, events.slice(0, at).flat()) ? losses : events.slice(at).flat();
}

function eventsOf(losses: readonly NoteLoss[]): NoteLoss[][] {
  return runsOf(losses, ({ entry }, run) => Date.parse(entry.at) - Date.parse(run.at(-1)?.entry.at ?? '') <= STEP_MS);
}

function summarize(losses: readonly NoteLoss[], isAtOnce: boolean): string {
  const deleted = losses.flatMap(({ kind, file }) => (kind === 'deleted' ? file : []));
  const [cut, ...others] = losses.filter(({ file }) => !deleted.includes(file));
  const notes = plural(deleted.length, 'note');
  if (!cut) return `${notes} vanished${isAtOnce && deleted.length > 1 ? ' at once' : ''}`;
  const text = `most of ${others.length === 0 ? path.basename(cut.file) : `the text of ${others.length + 1} notes`}`;
  return `${deleted.length === 0 ? capitalized(text) : `${notes} and ${text}`} vanished`;
}
