import path from 'node:path';
import { realTarget } from '../base/files';
import { expandHome, isNetworkPath } from '../base/paths';
import type { Surroundings } from '../base/surroundings';
import { spansOf } from './places';
import type { Note, Span } from './types';

/** An `@path` in an instruction file. The span covers the path, without the `@`. */
export interface Import {
  span: Span;
  /** The path, without fragment or escapes. */
  target: string;
  /** The file that its writer means. */
  file: string;
  /** False for a spelling that the agent passes over. */
  isFollowed: boolean;
}

const IMPORT = /(?<=^|\s)@((?:[^\s\\]|\\[^\n]){1,500})/g;
/** The agent wants an ASCII start, and takes a backslash only before a space. */
const FOLLOWED = /^[\w.~/-](?:[^\\]|\\ )*$/;

export function importsOf(note: Note, surroundings: Surroundings): Import[] {
  return spansOf(note)
    .filter(span => span.kind === 'text' && span.text.includes('@'))
    .flatMap(span =>
      [...span.text.matchAll(IMPORT)].flatMap(({ 1: written = '', index }) => {
        const text = written.replace(/[.,;:!?)\]}]{1,10}$/, '');
        const target = text.replace(/#.*/, '').replaceAll('\\ ', ' ').replaceAll('\\', '/');
        // The agent knows no strike-through, so a `~~` that touches the path is part of it.
        const isMarred =
          span.struck && [`~~@${written}`, `${written}~~`].some(marred => note.lines[span.line - 1]?.includes(marred));
        if (isMarred || isNetworkPath(target)) return [];
        return {
          span: { ...span, text, column: span.column + index + 1 },
          target,
          file: resolveFrom(note, expandHome(target, surroundings)),
          isFollowed: FOLLOWED.test(text),
        };
      }),
    );
}

/** The agent counts from where a symlink leads. The note's own spelling is kept where it reaches the same file. */
function resolveFrom({ file, realFile }: Note, target: string): string {
  const spelt = path.resolve(path.dirname(file), target);
  const real = path.resolve(path.dirname(realFile), target);
  return spelt === real || realTarget(spelt) === realTarget(real) ? spelt : real;
}
