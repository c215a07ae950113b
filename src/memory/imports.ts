import path from 'node:path';
import { expandHome, isNetworkPath } from '../base/paths';
import type { Surroundings } from '../base/surroundings';
import type { Note, Span } from './types';

/** An `@path` in an instruction file. The span covers the path, without the `@`. */
export interface Import {
  span: Span;
  file: string;
}

const IMPORT = /(?<=^|\s)@((?:[^\s\\]|\\[^\n]){1,500})/g;

export function importsOf(note: Note, surroundings: Surroundings): Import[] {
  return note.entries
    .flatMap(entry => entry.spans)
    .filter(span => span.kind === 'text' && span.text.includes('@'))
    .flatMap(span =>
      [...span.text.matchAll(IMPORT)].flatMap(({ 1: written = '', index }) => {
        const text = written.replace(/[.,;:!?)]{1,5}$/, '');
        const target = text.replace(/#.*/, '').replaceAll('\\ ', ' ').replaceAll('\\', '/');
        if (isNetworkPath(target)) return [];
        const file = path.resolve(path.dirname(note.file), expandHome(target, surroundings));
        return { span: { ...span, text, column: span.column + index + 1 }, file };
      }),
    );
}
