/** Which pieces are one decision: accepting half of a move would lose text, or leave a link that leads nowhere. */
import path from 'node:path';
import { groupBy } from '../../base/collections';
import { matcherFor } from '../../checks/pairs/matcher';
import type { Piece } from './pieces';

/** Headings, front matter and rules recur in notes that have nothing to do with each other. */
const STRUCTURE = /^(?:#{1,6} |\s*(?:type|node_type|metadata|modified|originSessionId):|```)/;
const MARKER = /^\s*(?:[-*+]|\d{1,9}[.)]) +/;

/** What the lines say, without their list markers, which a move may change. */
export function claimsIn(lines: readonly string[]): string[] {
  return lines
    .filter(line => /[\p{L}\p{N}]/u.test(line) && !STRUCTURE.test(line))
    .map(line => line.replace(MARKER, '').trim());
}

/** In an order in which lines that are added at one place keep the order that they have in the copy. */
export function groupPieces(pieces: readonly Piece[]): Piece[][] {
  const parents = new Map<Piece, Piece>();
  const rootOf = (piece: Piece): Piece => {
    let root = piece;
    for (let next = parents.get(root); next; next = parents.get(root)) root = next;
    return root;
  };
  const join = ([a, b]: [Piece, Piece]): void => {
    if (rootOf(a) !== rootOf(b)) parents.set(rootOf(b), rootOf(a));
  };
  [...moves(pieces), ...mentions(pieces)].forEach(join);

  const insertions = pieces.filter(({ op, removed }) => op === 'edit' && removed.length === 0);
  for (;;) {
    const roots = [...new Set([...insertions, ...pieces].map(rootOf))];
    const rank = (piece: Piece): number => roots.indexOf(rootOf(piece));
    const swapped = neighbours(insertions).find(([first, second]) => rank(first) > rank(second));
    if (!swapped) return roots.map(root => pieces.filter(piece => rootOf(piece) === root));
    join(swapped);
  }
}

/** Text that leaves one place and arrives at another, word for word or reworded. */
function moves(pieces: readonly Piece[]): [Piece, Piece][] {
  const arrivals = pieces.flatMap(piece => claimsIn(piece.added).map(text => ({ text, piece })));
  const byText = groupBy(arrivals, ({ text }) => text);
  const match = matcherFor(arrivals);
  return pieces.flatMap(piece =>
    claimsIn(piece.removed).flatMap((text): [Piece, Piece][] => {
      const { repeats, related } = match(text);
      const targets = byText.get(text) ?? [...repeats, ...related];
      const [target] = targets;
      return target && !targets.some(other => other.piece === piece) ? [[piece, target.piece]] : [];
    }),
  );
}

/** A note that comes or goes, and the lines that begin or cease to name it. */
function mentions(pieces: readonly Piece[]): [Piece, Piece][] {
  return pieces.flatMap(note => {
    if (note.op === 'edit') return [];
    const side = note.op === 'create' ? 'added' : 'removed';
    const name = path.basename(note.file);
    const spellings = [name, encodeURIComponent(name)].flatMap(text =>
      ['(', '/', ' ', '`', '<'].map(before => before + text),
    );
    const namesIt = (line: string): boolean => spellings.some(spelling => line.includes(spelling));
    return pieces.filter(piece => piece[side].some(namesIt)).map((piece): [Piece, Piece] => [note, piece]);
  });
}

function neighbours(insertions: readonly Piece[]): [Piece, Piece][] {
  return insertions.flatMap((piece, index): [Piece, Piece][] => {
    const next = insertions[index + 1];
    return next?.file === piece.file && next.after === piece.after ? [[piece, next]] : [];
  });
}
