/** What the journal shows to have been deleted or cut outside Nightjar, and not to be back. */
import path from 'node:path';
import { remembering } from '../../base/collections';
import { splitLines } from '../../base/text';
import { namesNote } from '../../memory/pointers';
import { INDEX_FILE } from '../../memory/types';
import type { Project } from '../../project/project';
import { sizeOfVersion, textIfKept } from '../../state/blobs';
import { isOurs, netChanges, type FileChange, type JournalEntry, type FileVersion } from '../../state/journal';
import { isCut, isEmpty, lacksMostOf, lostEveryClaim, saysUnchanged } from './cut-text';

/** A note that was cut and then deleted has one of each kind. */
export interface NoteLoss {
  kind: 'deleted' | 'cut';
  file: string;
  /** The version that has the text. */
  version: FileVersion;
  /** Versions after it, which may have gained lines that went too. */
  later: FileVersion[];
  /** The change with which it began. */
  entry: JournalEntry;
  /** A short note that was emptied. It weighs no more than one that was deleted. */
  isSlight?: boolean;
}

/** To leave more of a note's size than this is ordinary editing. Smaller steps add up. */
const SHRINK = 0.85;

/** Oldest first. It reads the past of a note only if that has shrunk, or says "rest unchanged" today. */
export function openLosses(project: Project, entries: readonly JournalEntry[]): NoteLoss[] {
  const [deleted, cut, shrinking] = [
    new Map<string, NoteLoss>(),
    new Map<string, NoteLoss>(),
    new Map<string, NoteLoss>(),
  ];
  const sizeOf = remembering((blob: string) => sizeOfVersion(project, { blob }));
  const textOf = (version: FileVersion | undefined): string => textIfKept(project, version) ?? '';
  const hasShrunk = (from: FileVersion, to: FileVersion): boolean => sizeOf(to.blob) < sizeOf(from.blob) * SHRINK;
  const removed = entries.flatMap(({ files }) => files.flatMap(({ file, after }) => (after ? [] : file)));
  const lastVersions = new Map(netChanges(entries).map(({ file, after }) => [file, after]));
  const hasPlaceholder = remembering((file: string) => splitLines(textOf(lastVersions.get(file))).some(saysUnchanged));

  /** The suspected loss, if enough of its text is missing in `after`. */
  function ifCut(loss: NoteLoss, { file, before }: FileChange, after: FileVersion): NoteLoss | [] {
    const isIndex = path.basename(file) === INDEX_FILE;
    const isNewIndex = isIndex && !before;
    if (!hasShrunk(loss.version, after) && !isNewIndex && !hasPlaceholder(file)) return [];
    const [whole, now] = [textIfKept(project, loss.version), textIfKept(project, after)];
    if (whole === undefined || now === undefined) return [];
    const listedRemovedNote = (line: string): boolean => isIndex && removed.some(note => namesNote(line, note));
    if (isCut(whole, now, listedRemovedNote)) return loss;
    const isEmptied = (isNewIndex || isEmpty(now)) && lostEveryClaim(whole, now, listedRemovedNote);
    return isEmptied ? { ...loss, isSlight: true } : [];
  }

  function follow(entry: JournalEntry, change: FileChange): void {
    const { file, before, after } = change;
    const earlier = deleted.get(file) ?? shrinking.get(file);
    deleted.delete(file);
    shrinking.delete(file);
    const own = before && !isOurs(entry) ? { file, version: before, later: [], entry } : undefined;
    if (!after) {
      if (own) deleted.set(file, { ...own, kind: 'deleted' });
      else cut.delete(file);
      return;
    }

    const open = cut.get(file);
    if (open && !lacksMostOf(textOf(open.version), textOf(after))) {
      cut.delete(file);
      return;
    }
    if (before && !own) return;
    const inThisStep: NoteLoss | undefined = own && { ...own, kind: 'cut' };
    const overSteps: NoteLoss | undefined = earlier && {
      ...earlier,
      kind: 'cut',
      later: earlier.later.concat(before ?? []),
    };
    // A few lines that were edited out before a loss are no part of it.
    const wasStillWhole = overSteps && before && !hasShrunk(overSteps.version, before);
    const suspects = wasStillWhole ? [inThisStep, overSteps] : [overSteps, inThisStep];
    const [loss] = suspects.flatMap(each => (each ? ifCut(each, change, after) : []));
    if (loss) cut.set(file, open ? joined(open, loss) : loss);
    const watched = overSteps ?? inThisStep;
    if (!loss && watched && sizeOf(after.blob) < sizeOf((before ?? watched.version).blob)) shrinking.set(file, watched);
  }

  for (const entry of entries) for (const change of entry.files) follow(entry, change);
  return [...cut.values(), ...deleted.values()].sort((a, b) => entries.indexOf(a.entry) - entries.indexOf(b.entry));
}

function joined(first: NoteLoss, second: NoteLoss): NoteLoss {
  const later = [...first.later, second.version, ...second.later];
  return { ...first, later, isSlight: first.isSlight && second.isSlight };
}
