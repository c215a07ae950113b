/**
 * A file as one sequence of lines with stable ids: those it has, those that proposals would add, and those that
 * accepted proposals took out. Every line has its place beforehand, and an edit only shows some and hides others.
 * That is why edits give the same file in any order.
 */
import * as v from 'valibot';
import { matchLinesSurely } from './match';

const BOM = '\uFEFF';

const Line = v.object({
  id: v.number(),
  text: v.string(),
  /** `hidden` lines are ours to show; `lost` ones were changed or removed by someone else. See `settleSeparators` for `spare`. */
  state: v.picklist(['shown', 'hidden', 'lost', 'spare']),
  /** Only where it differs from the file's usual line end. */
  eol: v.optional(v.string()),
});
export type Line = v.InferOutput<typeof Line>;

export const Weave = v.object({
  exists: v.boolean(),
  bom: v.boolean(),
  eol: v.string(),
  endsInEol: v.boolean(),
  nextId: v.number(),
  lines: v.array(Line),
});
export type Weave = v.InferOutput<typeof Weave>;

/** Here and below, `undefined` is the text of a file that does not exist. */
export function weaveOf(text: string | undefined): Weave {
  return follow({ exists: false, bom: false, eol: '\n', endsInEol: true, nextId: 1, lines: [] }, text);
}

export function shownLines({ lines }: Weave): Line[] {
  return lines.filter(({ state }) => state === 'shown');
}

export function textOf(weave: Weave): string | undefined {
  if (!weave.exists) return undefined;
  const parts = shownLines(weave).flatMap(({ text, eol = weave.eol }) => [text, eol]);
  if (!weave.endsInEol) parts.pop();
  return (weave.bom ? BOM : '') + parts.join('');
}

/** The weave after someone else made the file read `text`. A line keeps its id only where that is certain. */
export function follow(weave: Weave, text: string | undefined): Weave {
  if (textOf(weave) === text) return weave;
  const { rows, ...form } = readForm(text ?? '');
  const shown = shownLines(weave);
  const matches = matchLinesSurely(
    shown.map(line => line.text),
    rows.map(row => row.text),
  );

  let { nextId } = weave;
  const kept = new Map<number, Line>();
  const arrivalsBefore = new Map<number, Line[]>();
  let arrivals: Line[] = [];
  for (const [index, row] of rows.entries()) {
    const id = shown[matches.get(index) ?? -1]?.id;
    const line: Line = { ...row, id: id ?? nextId++, state: 'shown' };
    if (id === undefined) {
      arrivals.push(line);
      continue;
    }
    kept.set(id, line);
    arrivalsBefore.set(id, arrivals);
    arrivals = [];
  }

  const runs: Line[][] = [];
  let gap: Line[] = [];
  for (const line of weave.lines) {
    const survivor = kept.get(line.id);
    if (!survivor) {
      gap.push(line);
      continue;
    }
    runs.push(fillGap(gap, arrivalsBefore.get(line.id) ?? []), [survivor]);
    gap = [];
  }
  runs.push(weave.exists ? fillGap(gap, arrivals) : [...arrivals, ...gap]);
  return { ...form, exists: text !== undefined, nextId, lines: runs.flat() };
}

/** New lines take the place of the ones that went. Where none went, they follow the hidden lines. */
function fillGap(gap: Line[], arrivals: Line[]): Line[] {
  const place = gap.findLastIndex(({ state }) => state === 'shown') + 1 || gap.length;
  const gone = gap.map((line): Line => (line.state === 'shown' ? { ...line, state: 'lost' } : line));
  return [...gone.slice(0, place), ...arrivals, ...gone.slice(place)];
}

function readForm(text: string): Pick<Weave, 'bom' | 'eol' | 'endsInEol'> & { rows: Pick<Line, 'text' | 'eol'>[] } {
  const bom = text.startsWith(BOM);
  const ended = text.slice(Number(bom)).split('\n');
  const unended = ended.pop() ?? '';
  const usesCrlf = ended.filter(row => row.endsWith('\r')).length * 2 > ended.length;
  const rows = ended.map(row =>
    row.endsWith('\r')
      ? { text: row.slice(0, -1), eol: usesCrlf ? undefined : '\r\n' }
      : { text: row, eol: usesCrlf ? '\n' : undefined },
  );
  const endsInEol = unended === '';
  return { bom, eol: usesCrlf ? '\r\n' : '\n', endsInEol, rows: endsInEol ? rows : [...rows, { text: unended }] };
}

/** Forgets the lines that are not in the file and that no edit names. */
export function prune(weave: Weave, needed: ReadonlySet<number>): Weave {
  return {
    ...weave,
    lines: weave.lines.filter(({ id, state }) => state === 'shown' || state === 'spare' || needed.has(id)),
  };
}
