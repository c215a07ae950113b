import path from 'node:path';
import { kebab } from '../../base/text';
import { textField } from '../../memory/metadata';
import { linkTarget } from '../../memory/pointers';
import type { Note } from '../../memory/types';
import type { DeadPointer } from '../links';
import { atSpan, type Claim, type Rule } from '../rule';

/** The agent often starts a note's file name with its type. */
const TYPE_PREFIX = /^(?:user|feedback|project|reference)-/;

export const brokenLink: Rule = {
  id: 'broken-link',
  severity: 'warning',
  summary: 'A link, a file name in an index, or an import leads to no file.',
  check: ({ links }) => links.dead.map(describe),
};

function describe(pointer: DeadPointer): Claim {
  const { from, kind, span, target } = pointer;
  const at = atSpan(from, span);
  const missing =
    kind === 'import' ? `${target} does not exist, so this import loads nothing.` : `There is no note ${target}.`;
  const meant = likelyTarget(pointer);
  if (!meant) return { ...at, message: missing };

  const file = linkTarget(from.file, meant.file);
  return {
    ...at,
    message: `${missing} It probably means ${file}.`,
    replacement: file + (/#.*/.exec(span.text)?.[0] ?? ''),
    related: [{ file: meant.file, line: 1, endLine: 1 }],
  };
}

/** The one note whose file name or `name` differs from the target only in folder, separators or type prefix. */
function likelyTarget({ store, from, target }: DeadPointer): Note | undefined {
  const essence = (name: string): string => kebab(path.basename(name, '.md'), 200).replace(TYPE_PREFIX, '');
  const wanted = essence(target);
  const matches = store.notes.filter(
    note => note !== from && [note.file, textField(note, 'name') ?? ''].some(name => name && essence(name) === wanted),
  );
  return matches.length === 1 ? matches[0] : undefined;
}
