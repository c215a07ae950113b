/** The trailers of the commits that last touched a file's lines. */
import { isInside, relativePosix } from '../../base/paths';
import { splitLines } from '../../base/text';
import type { Site } from '../../project/project';
import { MARKS_INDEX, type FileMarks, type Mark, type MarksIndex } from '../index/contents';
import { areCurrent, partsOf, readParts, type Parts } from '../index/file';
import { fingerprintsOf } from './fingerprints';

/** For the start of a session, so that its edits find their files blamed. */
export async function prepareMarks(site: Site): Promise<undefined> {
  if (site.gitDir === undefined) return;
  const index = await marksIndex(site);
  const files = index('files');
  if (Object.keys(files).length > 0) await (await indexer()).blameAhead(site, { head: index('head'), files });
}

async function indexer(): Promise<typeof import('./build')> {
  return (await import('../slow-work')).marksIndexer();
}

async function marksIndex(site: Site): Promise<Parts<MarksIndex>> {
  const kept = readParts<MarksIndex>(site, MARKS_INDEX);
  if (kept && areCurrent(kept('sources'))) return kept;
  return partsOf(await (await indexer()).buildMarksIndex(site));
}

/** The marks of a file, whose path is absolute and after symlinks. */
export async function marksOfFile(site: Site, file: string): Promise<FileMarks['marks']> {
  if (site.gitDir === undefined || !site.surroundings.trusted || !isInside(site.checkout, file)) return [];
  const index = await marksIndex(site);
  const [files, name] = [index('files'), relativePosix(site.checkout, file)];
  const stored = Object.hasOwn(files, name) ? files[name] : undefined;
  if (stored === undefined) return [];
  const kept = readParts<FileMarks>(site, stored)?.('marks');
  return kept ?? (await indexer()).buildFileMarks(site, index('head'), name, stored);
}

/** The marked lines of the file's text as it is now, saved or not. Lines count from 1. */
export function markedLines(marks: FileMarks['marks'], text: string): { line: number; mark: Mark }[] {
  const byPrint = new Map(marks.flatMap(({ prints, ...mark }) => prints.map(print => [print, mark] as const)));
  return fingerprintsOf(splitLines(text)).flatMap((prints, at) => {
    const mark = prints.map(print => byPrint.get(print)).find(Boolean);
    return mark ? { line: at + 1, mark } : [];
  });
}
