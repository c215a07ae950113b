/** Edits to a weave. They name lines by id, so they outlast changes around them. */
import * as v from 'valibot';
import { separatorOf } from '../agents';
import { ANSWER, Retirement, type Change } from './draft';
import { shownLines, type Line, type Weave } from './weave';

export const Edit = v.object({
  file: v.string(),
  /** `start` adds lines to a file that may not exist yet; `unstart` takes them back, and the file if it is then empty. */
  op: v.picklist(['edit', 'create', 'remove', 'start', 'unstart']),
  hides: v.array(v.number()),
  shows: v.array(v.number()),
  /** For an insertion, the lines that it goes between. */
  between: v.optional(v.array(v.number())),
  retire: v.optional(Retirement),
});
export type Edit = v.InferOutput<typeof Edit>;

const OPPOSITE = { edit: 'edit', create: 'remove', remove: 'create', start: 'unstart', unstart: 'start' } as const;

export const idsOf = (lines: readonly Line[]): number[] => lines.map(({ id }) => id);

/** Gives the new lines of a change their place in the weave, hidden. Line numbers count the shown lines. */
export function reserve(weave: Weave, change: Change): { weave: Weave; edit: Edit } {
  const { file } = change;
  const shown = shownLines(weave);
  if (change.op === 'remove') {
    return { weave, edit: { file, op: 'remove', hides: idsOf(shown), shows: [], retire: change.retire } };
  }
  if (change.op === 'create') {
    return addHidden(weave, weave.lines.length, change.lines, { file, op: 'create', hides: [] });
  }
  if (change.op === 'insert') {
    const [previous, next] = [shown[change.after - 1], shown[change.after]];
    const place = next ? weave.lines.indexOf(next) : weave.lines.length;
    const between = previous && next && idsOf([previous, next]);
    return addHidden(weave, place, change.lines, { file, op: weave.exists ? 'edit' : 'start', hides: [], between });
  }

  const old = shown.slice(change.line - 1, change.endLine);
  const [first] = old;
  if (!first) throw new RangeError(`${file} has no line ${change.line}.`);
  const rest = { file, op: 'edit', hides: idsOf(old), retire: change.retire } as const;
  return addHidden(weave, weave.lines.indexOf(first) + 1, change.lines, rest, old);
}

/** A copy of the edit with a typed answer in its new lines. The original stays, for after an undo. */
export function answer(weave: Weave, edit: Edit, text: string): { weave: Weave; edit: Edit } {
  const blanks = linesById(weave, edit.shows);
  const place = weave.lines.findIndex(({ id }) => id === edit.shows.at(-1)) + 1;
  const filled = blanks.map(line => line.text.split(ANSWER).join(text));
  return addHidden(weave, place, filled, edit, blanks);
}

function addHidden(
  weave: Weave,
  place: number,
  texts: readonly string[],
  rest: Omit<Edit, 'shows'>,
  endingLike: readonly Line[] = [],
): { weave: Weave; edit: Edit } {
  const added = texts.map((text, at): Line => ({
    id: weave.nextId + at,
    text,
    state: 'hidden',
    eol: endingLike[at]?.eol,
  }));
  const lines = [...weave.lines.slice(0, place), ...added, ...weave.lines.slice(place)];
  return { weave: { ...weave, nextId: weave.nextId + added.length, lines }, edit: { ...rest, shows: idsOf(added) } };
}

export function linesById(weave: Weave, ids: readonly number[]): Line[] {
  const wanted = new Set(ids);
  return weave.lines.filter(({ id }) => wanted.has(id));
}

export function areShown(weave: Weave, ids: readonly number[]): boolean {
  return linesById(weave, ids).filter(({ state }) => state === 'shown').length === ids.length;
}

/** Whether the lines are all in the file, with nothing new among them. */
function standTogether(weave: Weave, ids: readonly number[]): boolean {
  if (ids.length === 0) return true;
  const shown = shownLines(weave);
  const start = shown.findIndex(({ id }) => id === ids[0]);
  return ids.every((id, offset) => shown[start + offset]?.id === id);
}

/** Why the edit cannot be applied, in words that follow the file's name. */
export function obstacleTo(weave: Weave, { op, hides, shows, between }: Edit): string | undefined {
  if (op === 'create' && weave.exists) return 'exists already';
  if (op !== 'create' && op !== 'start' && !weave.exists) return 'is gone';
  if (op === 'remove' && shownLines(weave).length !== hides.length) return 'has changed';
  const lostItsPlace = between && linesById(weave, between).every(({ state }) => state === 'lost');
  const ready = linesById(weave, shows).filter(({ state }) => state === 'hidden').length === shows.length;
  return lostItsPlace || !ready || !standTogether(weave, hides) ? 'has changed at these lines' : undefined;
}

export function apply(weave: Weave, { file, op, hides, shows }: Edit): Weave {
  const [hidden, shown] = [new Set(hides), new Set(shows)];
  const lines = weave.lines.map((line): Line => {
    if (hidden.has(line.id)) return { ...line, state: 'hidden' };
    return shown.has(line.id) ? { ...line, state: 'shown' } : line;
  });
  const isRemoved = op === 'remove' || (op === 'unstart' && lines.every(({ state }) => state !== 'shown'));
  const separator = separatorOf(file);
  if (separator === undefined) return { ...weave, lines, exists: !isRemoved };
  // Such files end without a line end, which an empty one cannot show.
  const endsInEol = weave.endsInEol && shownLines(weave).length > 0;
  return { ...weave, lines: settleSeparators(lines, separator), endsInEol, exists: !isRemoved };
}

/** The edits that take these back. */
export function reversed(edits: readonly Edit[]): Edit[] {
  return edits
    .toReversed()
    .map(({ file, op, hides, shows }) => ({ file, op: OPPOSITE[op], hides: shows, shows: hides }));
}

export function namedIds({ hides, shows, between = [] }: Edit): number[] {
  return [...hides, ...shows, ...between];
}

/**
 * Leaves exactly one separator between two entries, and none at either end. An edit names only its entry,
 * so neighbours can still go in any order. A separator with nothing to separate is `spare` until an undo needs it.
 */
function settleSeparators(lines: readonly Line[], separator: string): Line[] {
  const needed = new Set<Line>();
  let hasEntry = false;
  let first: Line | undefined;
  const present = lines.filter(({ state }) => state === 'shown' || state === 'spare');
  for (const line of present) {
    if (line.text === separator) {
      if (hasEntry) first ??= line;
    } else if (line.text.trim() !== '') {
      if (first) needed.add(first);
      [hasEntry, first] = [true, undefined];
    }
  }
  const separators = new Set(present.filter(({ text }) => text === separator));
  return lines.map(line => (separators.has(line) ? { ...line, state: needed.has(line) ? 'shown' : 'spare' } : line));
}
