/** The extent of declarations, by indentation. */
import { splitLines } from '../../base/text';
import { withoutComments } from './comments';
import { identifiersIn, Role, sightNames } from './declaration';

const indentOf = (line: string): number => line.search(/\S/);
/** At the indentation of its declaration, but still part of it. */
const CONTINUATION = /^\s*(?:[{})\]]|end\b|where\b)/;

/** Followed by parentheses and a body, like a method's name. */
const KEYWORD = /^(?:if|for|foreach|while|switch|catch|with|when|using|async|function|func|return|constructor)$/;

const MAX_HEADER_LINES = 80;

/** The lines of the declaration that starts on `line`. */
export function blockAt(lines: readonly string[], line: number): string[] {
  const indent = indentOf(lines[line - 1] ?? '');
  const isOutside = (text: string): boolean => {
    const depth = indentOf(text);
    return depth >= 0 && (depth < indent || (depth === indent && !CONTINUATION.test(text)));
  };
  let end = line;
  while (end < lines.length && !isOutside(lines[end] ?? '')) end++;
  return lines.slice(line - 1, end);
}

/** The innermost function or type that a line belongs to. */
export function enclosingSymbol(source: string, fileName: string, line: number): string | undefined {
  const lines = splitLines(source);
  const headers: number[] = [];
  let indent = Infinity;
  for (let at = Math.min(line, lines.length); at >= 1 && indent > 0; at--) {
    const text = lines[at - 1] ?? '';
    const depth = indentOf(text);
    if (depth < 0 || depth >= indent || CONTINUATION.test(text)) continue;
    headers.push(at);
    indent = depth;
  }
  const names = new Set(headers.flatMap(at => definedAtTop(lines.slice(at - 1, at + MAX_HEADER_LINES), fileName)));
  const declared = [...sightNames(source, fileName, names)]
    .filter(([, sighting]) => sighting.role === Role.definition && headers.includes(sighting.line))
    .filter(([, sighting]) => line < sighting.line + blockAt(lines, sighting.line).length);
  return declared.sort(([, a], [, b]) => b.line - a.line)[0]?.[0];
}

/** The name that these lines declare, if they hold that one declaration, with any comment or decorator above it. */
export function symbolDeclaredBy(source: string, fileName: string, first: number, last: number): string | undefined {
  const lines = splitLines(withoutComments(source, fileName));
  const names = new Set(lines.slice(first - 1, last).flatMap(identifiersIn));
  const [declared] = [...sightNames(source, fileName, names)].filter(
    ([, { role, line }]) => role > Role.use && line >= first && line <= last,
  );
  if (!declared) return undefined;
  const [name, { line }] = declared;
  const rest = lines.slice(line - 1 + blockAt(lines, line).length, last);
  return rest.every(text => text.trim() === '') ? name : undefined;
}

/** Most words of a header are types, which a long file would have to be searched for in vain. */
function definedAtTop(lines: string[], fileName: string): string[] {
  const names = new Set(identifiersIn(lines[0] ?? '').filter(name => !KEYWORD.test(name)));
  return [...sightNames(lines.join('\n'), fileName, names)].flatMap(([name, { role, line }]) =>
    role === Role.definition && line === 1 ? name : [],
  );
}
