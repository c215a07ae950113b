/** The differences between a note and its copy, cut into the smallest pieces that make sense alone. */
import { diffArrays } from 'diff';
import { rememberingEach, runsOf } from '../../base/collections';
import { isTopLevelItem } from '../../text/list-markers';
import { words } from '../../text/words';

export interface Piece {
  file: string;
  op: 'edit' | 'create' | 'remove';
  /** How many of the note's lines come before it. */
  after: number;
  removed: string[];
  added: string[];
}

/** Past this many changed lines a note counts as rewritten, and is one piece. */
const MAX_EDIT_LENGTH = 2000;
const ALIKE = 0.5;

/** Where a file is absent, its lines are `undefined`. */
export function piecesOf(file: string, before: string[] | undefined, copy: string[] | undefined): Piece[] {
  const whole = { file, after: 0, removed: before ?? [], added: copy ?? [] };
  if (!before || !copy) return [{ ...whole, op: before ? 'remove' : 'create' }];
  const changes = diffArrays(before, copy, { maxEditLength: MAX_EDIT_LENGTH });
  if (!changes) return [{ ...whole, op: 'edit' }];

  const hunks: Piece[] = [];
  let open: Piece | undefined;
  let position = 0;
  for (const { added, removed, value } of changes) {
    if (added || removed) {
      if (!open) hunks.push((open = { file, op: 'edit', after: position, removed: [], added: [] }));
      open[added ? 'added' : 'removed'].push(...value);
    } else open = undefined;
    if (!added) position += value.length;
  }
  return hunks.flatMap(itemByItem);
}

/** Neighbouring list items are separate decisions. An item that was reworded stays with its new wording. */
function itemByItem(hunk: Piece): Piece[] {
  const [old, fresh] = [itemsOf(hunk.removed), itemsOf(hunk.added)];
  if (!old || !fresh) return [hunk];

  const pieces: Piece[] = [];
  let { after } = hunk;
  const add = (removed: string[], added: string[]): void => {
    pieces.push({ ...hunk, after, removed, added });
    after += removed.length;
  };
  for (const item of old) {
    const own = wordsIn(item);
    const match = fresh.findIndex(other => areAlike(own, wordsIn(other)));
    for (const arrival of fresh.splice(0, Math.max(match, 0))) add([], arrival);
    add(item, (match >= 0 && fresh.shift()) || []);
  }
  for (const arrival of fresh) add([], arrival);
  return pieces;
}

/** The lines by list item, if they are nothing but whole items. */
function itemsOf(lines: readonly string[]): string[][] | undefined {
  const items = runsOf(lines, line => /^\s/.test(line));
  return items.every(([first]) => isTopLevelItem(first)) ? items : undefined;
}

const wordsIn = rememberingEach((item: string[]): Set<string> => new Set(words(item.join(' '))));

function areAlike(a: Set<string>, b: Set<string>): boolean {
  return [...a].filter(word => b.has(word)).length >= ALIKE * Math.max(a.size, b.size);
}
