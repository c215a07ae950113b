import { splitLines } from '../../base/text';
import type { Certainty } from '../../repo/renames';
import { similarityTo } from '../../repo/similarity';
import { blockAt } from './blocks';
import { declarationLines, identifiersIn } from './declaration';
import { isSettings } from './kinds';

const SAME_BODY = 0.6;
const VARIABLE = /^[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$/;

export interface NewName {
  name: string;
  certainty: Certainty;
}

/** An environment variable or a placeholder, as against a library's constant, or a key that the project's settings give. */
export function isReadAsVariable(name: string, text: string, fileName: string): boolean {
  const asKey = String.raw`^[ \t]*(?:- |export |ENV |ARG )?"?${name}"? ?[:=]`;
  if (!VARIABLE.test(name)) return isSettings(fileName) && name.includes('_') && new RegExp(asKey, 'm').test(text);
  return new RegExp(String.raw`(?:\$\{?|\{\{ ?|[Ee]nv\.|secrets\.|["'])${name}\b|${asKey}`, 'm').test(text);
}

/** The new name that an edit gave a declaration: one that the file did not have, on code that is otherwise the same. */
export function renamedTo(name: string, before: string, after: string, fileName: string): NewName | undefined {
  const line = declarationLines(before, fileName, [name]).get(name);
  if (line === undefined) return VARIABLE.test(name) ? renamedInUses(name, before, after) : undefined;
  const [old, lines] = [splitLines(before), splitLines(after)];
  const body = blockAt(old, line).join('\n');
  const likeness = similarityTo(body);
  const known = new Set(identifiersIn(before));
  const fresh = identifiersIn(after).filter(word => !known.has(word));

  const alike = [...declarationLines(after, fileName, fresh)].flatMap(([candidate, at]): NewName[] => {
    const restored = blockAt(lines, at).join('\n').replaceAll(candidate, name);
    // A declaration of one line, such as a field, has too little in it unless it also stands where the old one stood.
    const isInPlace = body.includes('\n') || neighboursOf(lines, at) === neighboursOf(old, line);
    const score = isInPlace ? likeness(restored) : 0;
    const certainty = score < 1 ? 'guess' : body.includes('\n') || body.includes('(') ? 'certain' : 'likely';
    return score >= SAME_BODY ? [{ name: candidate, certainty }] : [];
  });
  return alike.length === 1 ? alike[0] : undefined;
}

const neighboursOf = (lines: readonly string[], line: number): string =>
  `${lines[line - 2] ?? ''}\n${lines[line] ?? ''}`;

/** The one new variable, with a word of the old in its name, that stands where the old stood on most of its lines. */
function renamedInUses(name: string, before: string, after: string): NewName | undefined {
  const known = new Set(identifiersIn(before));
  const parts = name.split('_');
  const uses = splitLines(before).filter(line => identifiersIn(line).includes(name));
  const lines = new Set(splitLines(after));
  const heirs = [...new Set(identifiersIn(after))]
    .filter(word => !known.has(word) && VARIABLE.test(word) && word.split('_').some(part => parts.includes(part)))
    .filter(
      word =>
        uses.filter(line => lines.has(line.replace(new RegExp(`\\b${name}\\b`, 'g'), word))).length * 2 >= uses.length,
    );
  const [heir, another] = heirs;
  return heir !== undefined && another === undefined ? { name: heir, certainty: 'likely' } : undefined;
}
