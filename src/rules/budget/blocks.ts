import { runsOf } from '../../base/collections';
import { holdsLessons, isCommentary, isStep } from '../../memory/kinds';
import { entryAt, isPinned } from '../../memory/metadata';
import { holds, onlyBlankBetween, overlap } from '../../memory/places';
import type { Pointer } from '../../memory/pointers';
import { settingOf } from '../../memory/setting';
import type { Entry, Note, Place } from '../../memory/types';

/** Lines that make sense only together: an item with its children, a table, or a lead-in with what it introduces. */
export interface Block extends Place {
  entries: Entry[];
  /** Of a list too long to move in one piece. It stays, and is repeated above the items that move. */
  leadIn?: Entry;
}

const LONGEST_MOVED_WHOLE = 30;
const TABLE_HEAD_LINES = 2;

/** Why a block should stay in the index. The higher it is, the later the block is moved. */
export const StayPriority = { none: 0, underReview: 1, hub: 1, correction: 2, pinned: 3 } as const;

const HUB_LINKS = 5;
const CORRECTION_HEADING =
  /\b(?:feedback|corrections?|preferences?|user|about me|working style|critical|important)\b|偏好|反馈|好み/i;
const CORRECTION_WORDS =
  /^(?:always|never|do not|don['’]t|important|critical)\b|\b(?:user|I) (?:prefers?|wants?|asked|said|corrected|hates?|dislikes?|insists?)\b|^(?:correction|preference|feedback)\b/i;

export function blocksOf(note: Note): Block[] {
  const parts: Block[] = [];
  for (const entry of note.entries) {
    const last = parts.at(-1);
    if (last && continuesBlock(note, last, entry)) join(last, { endLine: entry.blockEndLine, entries: [entry] });
    else {
      const line = entry.kind === 'row' ? entry.line - TABLE_HEAD_LINES : (entry.parentLine ?? entry.line);
      parts.push({ file: note.file, line, endLine: entry.blockEndLine, entries: [entry] });
    }
  }

  const groups = runsOf(parts, (part, [first]) => isIntroducedIn(note, first, part));
  return groups.flatMap(([first, ...others]) => {
    const [leadIn] = first.entries;
    const isPlainList =
      first.entries.length === 1 &&
      leadIn?.kind === 'paragraph' &&
      others.every(({ entries }) => entries[0]?.kind === 'item');
    if (isPlainList && others.length > LONGEST_MOVED_WHOLE) return others.map(part => ({ ...part, leadIn }));
    for (const part of others) join(first, part);
    return first;
  });
}

function join(block: Block, { endLine, entries }: Pick<Block, 'endLine' | 'entries'>): void {
  block.entries.push(...entries);
  block.endLine = Math.max(block.endLine, endLine);
}

/** What is nested in an item, the next row or step, a code block, or the reason for what stands above. */
function continuesBlock(note: Note, block: Block, entry: Entry): boolean {
  if (entry.line <= block.endLine) return true;
  const start = entry.kind === 'row' && entry.line > block.endLine + 1 ? entry.line - TABLE_HEAD_LINES : entry.line;
  if (!onlyBlankBetween(note, block.endLine, start)) return false;
  const [first = entry] = block.entries;
  const isNextStep = isStep({ entry, note }) && isStep({ entry: first, note });
  return entry.kind === 'row' || entry.kind === 'code' || isNextStep || isCommentary(entry);
}

/** Whether a block's lead-in or label lies in the group of blocks that starts with `first`. */
function isIntroducedIn(note: Note, first: Block, { entries: [entry] }: Block): boolean {
  const opener = entry && settingOf(note, entry).opener;
  return opener !== undefined && opener >= first.line && entry?.kind !== 'row' && entryAt(note, opener) !== undefined;
}

export function stayPriorityOf(
  note: Note,
  block: Block,
  pointers: readonly Pointer[],
  underReview: readonly Place[],
): number {
  const linked = pointers.flatMap(({ span, to }) => (to && holds(block, span) ? [to] : []));
  if (isPinned(note, block) || linked.some(target => isPinned(target))) return StayPriority.pinned;
  const [entry] = block.entries;
  const isCorrection =
    linked.some(holdsLessons) ||
    CORRECTION_HEADING.test(entry?.headings.at(-1) ?? '') ||
    CORRECTION_WORDS.test(entry?.text ?? '');
  if (isCorrection) return StayPriority.correction;
  if (linked.some(isListOfNotes)) return StayPriority.hub;
  // All of its section waits, or the one line under review would be left behind alone.
  const section = note.sections.findLast(({ level, line }) => level > 1 && line < block.line);
  return underReview.some(place => overlap(place, section && holds(section, block) ? section : block))
    ? StayPriority.underReview
    : StayPriority.none;
}

/** Moving the line that leads to it would put all that it lists one step further from the agent. */
function isListOfNotes({ entries }: Note): boolean {
  return entries.filter(({ kind, spans }) => kind === 'item' && spans[0]?.inLink).length >= HUB_LINKS;
}
