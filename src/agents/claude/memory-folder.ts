/** A folder with an index and topic notes, and how much of the index the agent loads. */
import path from 'node:path';
import { markdownFiles, type NoteSource } from '../../memory/note';
import { countedLines, joinLines } from '../../memory/parse/counted-lines';
import { INDEX_FILE, type Budget } from '../../memory/types';
import type { StoreSource } from '../agent';

const INDEX_MAX_LINES = 200;
/** In UTF-16 units, not bytes. The agent calls it 25 KB. */
const INDEX_MAX_SIZE = 25_000;

export function memoryFolder(dir: string): Pick<StoreSource, 'dir' | 'holdsTopics' | 'notes' | 'measure'> {
  return { dir, holdsTopics: true, notes: memoryNotes(dir), measure: measureIndex };
}

export function memoryNotes(dir: string): NoteSource[] {
  const isIndex = (file: string): boolean => path.relative(dir, file).toLowerCase() === INDEX_FILE.toLowerCase();
  const files = markdownFiles(dir).filter(file => !/^readme\.md$/i.test(path.basename(file)));
  return [
    ...files.filter(isIndex).map(file => ({ file, role: 'index' as const })),
    ...files.filter(file => !isIndex(file)).map(file => ({ file, role: 'topic' as const })),
  ];
}

export function measureIndex(text: string): Budget {
  const lines = countedLines(text);
  const withinLines = joinLines(lines.slice(0, INDEX_MAX_LINES));
  const tooLarge = withinLines.length > INDEX_MAX_SIZE;
  const lastBreak = withinLines.lastIndexOf('\n', INDEX_MAX_SIZE);
  const loadedText = tooLarge ? withinLines.slice(0, lastBreak > 0 ? lastBreak : INDEX_MAX_SIZE) : withinLines;
  const loaded = lines.slice(0, loadedText.split('\n').length);
  return {
    lines: lines.length,
    size: joinLines(lines).length,
    maxLines: INDEX_MAX_LINES,
    maxSize: INDEX_MAX_SIZE,
    lastLoadedLine: loaded.findLast(({ text }) => text.trim() !== '')?.line ?? 0,
    ...(tooLarge && lastBreak <= 0 && { lastLineLength: INDEX_MAX_SIZE }),
    limitedBy: tooLarge ? 'size' : lines.length > INDEX_MAX_LINES ? 'lines' : null,
    loadedText,
  };
}
