import { splitLines } from '../../base/text';
import { similarity } from '../../repo/similarity';
import { blockAt } from './blocks';
import { declarationLines, identifiersIn } from './declaration';

const SAME_BODY = 0.6;

/** The new name that an edit gave a declaration: one that the file did not have, on code that is otherwise the same. */
export function renamedTo(name: string, before: string, after: string, fileName: string): string | undefined {
  const line = declarationLines(before, fileName, [name]).get(name);
  if (line === undefined) return undefined;
  const body = blockAt(splitLines(before), line).join('\n');
  const known = new Set(identifiersIn(before));
  const fresh = identifiersIn(after).filter(word => !known.has(word));
  const lines = splitLines(after);

  const alike = [...declarationLines(after, fileName, fresh)].filter(([candidate, at]) => {
    const restored = blockAt(lines, at).join('\n').replaceAll(candidate, name);
    // A declaration of one line, such as a field, has too little in it unless it also stands where the old one stood.
    const isInPlace = body.includes('\n') || neighboursOf(lines, at) === neighboursOf(splitLines(before), line);
    return isInPlace && similarity(body, restored) >= SAME_BODY;
  });
  return alike.length === 1 ? alike[0]?.[0] : undefined;
}

const neighboursOf = (lines: readonly string[], line: number): string =>
  `${lines[line - 2] ?? ''}\n${lines[line] ?? ''}`;
