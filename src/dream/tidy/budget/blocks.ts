import { isLeadIn } from '../../../memory/kinds';
import { onlyBlankBetween } from '../../../memory/places';
import type { Entry, Note, Place } from '../../../memory/types';

/** Lines that make sense only together: an item with its children, a table, or a lead-in with what it introduces. */
export interface Block extends Place {
  entries: Entry[];
}

/** A longer list may be parted from its lead-in. */
const LONGEST_INTRODUCED = 30;
const TABLE_HEAD_LINES = 2;

export function blocksOf(note: Note): Block[] {
  const blocks: Block[] = [];
  for (const entry of note.entries) {
    const last = blocks.at(-1);
    if (last && belongsTo(note, last, entry)) {
      last.entries.push(entry);
      last.endLine = Math.max(last.endLine, entry.blockEndLine);
    } else {
      const line = entry.kind === 'row' ? entry.line - TABLE_HEAD_LINES : (entry.parentLine ?? entry.line);
      blocks.push({ file: note.file, line, endLine: entry.blockEndLine, entries: [entry] });
    }
  }
  return blocks;
}

function belongsTo(note: Note, block: Block, entry: Entry): boolean {
  if (entry.line <= block.endLine) return true;
  if (entry.kind === 'row' && entry.line === block.endLine + 1) return true;
  const start = entry.kind === 'row' ? entry.line - TABLE_HEAD_LINES : entry.line;
  if (!onlyBlankBetween(note, block.endLine, start)) return false;
  const [first] = block.entries;
  const isIntroduced = first?.kind === 'paragraph' && isLeadIn(first) && entry.kind !== 'paragraph';
  return entry.kind === 'code' || (isIntroduced && entry.line - block.line < LONGEST_INTRODUCED);
}
