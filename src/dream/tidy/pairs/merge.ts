/** Folding the copies of an entry into the one that stays. */
import { dirname } from 'node:path';
import type { DuplicateGroup } from '../../../checks/pairs/duplicates';
import { ridersOf } from '../../../checks/pairs/standing';
import { noteAt, type Snapshot } from '../../../checks/snapshot';
import type { Change } from '../../../edits/draft';
import { isLeadIn } from '../../../memory/kinds';
import type { Entry, Note } from '../../../memory/types';
import { repeatOf, type Groups } from './copies';
import { markerOf, nestedLines, reword, sourceOf, takeOut } from './entries';
import { combine, detailsBeyond } from './wording';

interface Merge {
  changes: Change[];
  /** Whether the entry that stays gains anything. */
  enriches: boolean;
}

/** `join` makes one wording of two. Without a result, some detail has no good place in the entry that stays. */
export function merge(snapshot: Snapshot, groups: Groups, join = combine): Merge | undefined {
  const folds = groups.flatMap(group => fold(snapshot, group, join) ?? []);
  if (folds.length < groups.length) return undefined;
  const gains = folds.flatMap(each => each.gains);
  const leaving = folds.flatMap(each => each.leaving);
  const retire = repeatOf(folds.map(({ wording }) => wording).join('\n'), groups[0].keeper.file);
  return { changes: [...gains, ...takeOut(snapshot, leaving, retire)], enriches: gains.length > 0 };
}

interface Fold {
  /** Of the entry that stays, afterwards. */
  wording: string;
  gains: Change[];
  leaving: Entry[];
}

function fold(snapshot: Snapshot, { keeper, copies }: DuplicateGroup, join: typeof combine): Fold | undefined {
  const { note } = noteAt(snapshot, keeper);
  const original = sourceOf(note, keeper);
  const lastLine = ridersOf({ note, entry: keeper }).at(-1)?.blockEndLine ?? keeper.blockEndLine;
  let wording: string | undefined = original;
  let known = note.lines.slice(keeper.endLine, lastLine).join('\n');
  const added: string[] = [];
  const leaving: Entry[] = [];

  for (const copy of copies) {
    const from = noteAt(snapshot, copy).note;
    const source = sourceOf(from, copy);
    if (detailsBeyond(source, `${wording}\n${known}`).length > 0) {
      wording = canMoveWords(copy, keeper, source + original) ? join(wording, source) : undefined;
    }
    if (wording === undefined) return undefined;
    const riders = ridersOf({ note: from, entry: copy });
    for (const lines of [nestedLines(from, copy, ''), ...riders.map(rider => blockOf(from, rider))]) {
      if (detailsBeyond(lines.join('\n'), `${wording}\n${known}`).length === 0) continue;
      if (keeper.kind === 'row' || keeper.quoted) return undefined;
      added.push(...placeUnder(note, keeper, lines));
      known += `\n${lines.join('\n')}`;
    }
    leaving.push(copy, ...riders);
  }

  const gains: Change[] = [];
  if (wording !== original) gains.push(reword(note, keeper, wording));
  if (added.length > 0) gains.push({ op: 'insert', file: keeper.file, after: lastLine, lines: added });
  return gains.length > 0 && !note.writable ? undefined : { wording, gains, leaving };
}

/** Cells, lead-ins, relative links and comments such as `<!-- pinned -->` mean something only where they stand. */
function canMoveWords(copy: Entry, keeper: Entry, sources: string): boolean {
  const breaksLinks = dirname(copy.file) !== dirname(keeper.file) && copy.spans.some(({ kind }) => kind === 'link');
  return (
    !breaksLinks && !sources.includes('<!--') && [copy, keeper].every(entry => entry.kind !== 'row' && !isLeadIn(entry))
  );
}

function blockOf(note: Note, rider: Entry): string[] {
  return [sourceOf(note, rider), ...nestedLines(note, rider, '')];
}

/** Under a list item, as items nested in it. After a paragraph, as blocks of their own. */
function placeUnder(note: Note, keeper: Entry, [first = '', ...rest]: string[]): string[] {
  if (keeper.kind !== 'item') return ['', first, ...rest];
  const indent = markerOf(note, keeper)
    .replace(/\[[ xX]\] $/, '')
    .replace(/\S/g, ' ');
  const isBlock = first === '' || /^(?:[-*+]|\d+[.)]) |^```/.test(first);
  const lines = isBlock ? [first, ...rest] : [`- ${first}`, ...rest.map(line => line && `  ${line}`)];
  return lines.map(line => line && indent + line);
}
