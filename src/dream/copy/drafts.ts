/** Words each group of pieces as a proposal. */
import path from 'node:path';
import { excerpt, plural } from '../../base/text';
import type { Change, Draft, Retirement } from '../../edits/draft';
import { claimsIn } from './groups';
import type { Piece } from './pieces';

const QUOTES_SHOWN = 3;

/** `origin` names the copy. `isNewer` tells whether a note was written to after the copy was made. */
export function draftOf(group: Piece[], origin: string, isNewer: (file: string) => boolean): Draft {
  const removed = group.flatMap(piece => claimsIn(piece.removed));
  const added = group.flatMap(piece => claimsIn(piece.added));
  const arrived = new Set(added);
  const lost = removed.filter(text => !arrived.has(text));
  const newer = group.filter(piece => piece.removed.length > 0 && isNewer(piece.file));
  const { kind, title } = nameOf(group, removed, added);
  const why = [
    `It is so in ${origin}.`,
    lost.length > 0 ? `The wording of ${plural(lost.length, 'line')} goes to the archive.` : '',
    newer.length > 0
      ? `Take care: ${namesOf(newer)} changed after that copy was made, and this may undo the change.`
      : '',
  ];
  const successor = added[0] === undefined ? undefined : { text: added[0] };
  const retire = { reason: `Not in ${origin}.`, successor };
  const quoted = (lost.length > 0 ? lost : added).slice(0, QUOTES_SHOWN).map(text => excerpt(text, 200));
  return {
    // A copy is somebody's judgement, like a reflection: it outlasts the next dream and is accepted by name.
    phase: 'reflect',
    bulk: false,
    harm: 'clutter',
    findings: [],
    kind,
    title,
    why: why.filter(Boolean).join(' '),
    evidence: (quoted.length > 0 ? quoted : [`${namesOf(group)} in ${origin}`]).map(quote => ({ quote })),
    changes: group.map(piece => changeOf(piece, retire, arrived)),
  };
}

function changeOf({ file, op, after, removed, added }: Piece, retire: Retirement, arrived: Set<string>): Change {
  if (op === 'create') return { op, file, lines: added };
  if (op === 'remove') return { op, file, retire };
  if (removed.length === 0) return { op: 'insert', file, after, lines: added };
  const losesText = claimsIn(removed).some(text => !arrived.has(text));
  const place = { file, line: after + 1, endLine: after + removed.length };
  return { op: 'replace', ...place, lines: added, retire: losesText ? retire : undefined };
}

function nameOf(group: Piece[], removed: string[], added: string[]): Pick<Draft, 'kind' | 'title'> {
  const those = (op: Piece['op']): Piece[] => group.filter(piece => piece.op === op);
  const [created, deleted] = [those('create'), those('remove')];
  const subject = `"${excerpt(removed[0] ?? added[0] ?? '', 50)}"`;
  const takers = group.filter(piece => piece.added.length > 0);
  const givers = group.filter(piece => piece.removed.length > 0);

  if (removed.length + added.length === 0)
    return { kind: 'import-edit', title: `Change the layout of ${namesOf(group)}` };
  if (added.length === 0) {
    const title = deleted.length > 0 ? `Archive ${namesOf(deleted)}` : `Archive ${subject} from ${namesOf(givers)}`;
    return { kind: 'import-remove', title };
  }
  if (removed.length === 0) {
    const title = created.length > 0 ? `Add ${namesOf(created)}` : `Add ${subject} to ${namesOf(takers)}`;
    return { kind: 'import-add', title };
  }
  if (group.length === 1) return { kind: 'import-edit', title: `Reword ${subject} in ${namesOf(group)}` };
  const [from, to] = [namesOf(deleted.length > 0 ? deleted : givers), namesOf(created.length > 0 ? created : takers)];
  if (from === to) return { kind: 'import-move', title: `Move ${subject} within ${from}` };
  const title = deleted.length > 0 ? `Move ${from} into ${to}` : `Move text from ${from} to ${to}`;
  return { kind: 'import-move', title };
}

function namesOf(pieces: readonly Piece[]): string {
  const names = [...new Set(pieces.map(({ file }) => path.basename(file)))];
  return names.length > 3 ? plural(names.length, 'note') : names.join(', ');
}
