/** Where a name is declared, told from the shape of the code around it, so that one reader serves every language. */
import { extensionOf } from '../../repo/path-set';
import { withoutComments } from './comments';

/** How a file has a name. Of two declarations, the higher is the one that a note means. */
export const Role = { use: 0, local: 1, member: 2, definition: 3 } as const;
export type Role = (typeof Role)[keyof typeof Role];

export interface NameInFile {
  role: Role;
  line: number;
}

/** Words after which a name is likely to be declared: a quick way to choose the files that are worth reading. */
export const ANNOUNCERS = (
  'function def defp defmodule defmacro fn func fun sub define class classdef interface trait protocol type ' +
  'struct enum record object module mod model message const val'
).split(' ');

const IDENTIFIER = /[A-Za-z_\u00c0-\u1fff\u3040-\ud7ff][\w\u00c0-\u1fff\u3040-\ud7ff]*/g;
const NAME_PART = /[\w\u00c0-\u1fff\u3040-\ud7ff]/;
/** No declaration has more than this before its name, or on the rest of its line. */
const REACH = 200;
const MAX_PARAMETERS_LENGTH = 2000;
const MAX_LINES_TO_HEADER = 300;
/** Up to so many names are found faster one by one than in a pass over all words. */
const FEW_NAMES = 40;

const anyOf = (words: string): string => `(?:${words.split(' ').join('|')})`;
const FUNCTION = anyOf('function def defp defmacro defn fn func fun sub proc macro_rules! #define');
const TYPE = anyOf(
  'class classdef interface trait protocol type typealias record object module defmodule mod namespace',
);
const SCHEMA = anyOf('model message service TABLE VIEW EXISTS');
const MODIFIER = anyOf(
  'public private protected internal static final abstract override virtual async readonly export declare get set case',
);
const MODIFIERS = String.raw`(?:(?:${MODIFIER}|pub(?:\(\w+\))?) )*`;

// These test what stands before the name on its line, with single spaces and no indentation.
const AFTER_KEYWORD = new RegExp(
  String.raw`(?:^|[ (])(?:${FUNCTION} ?[*&]? (?:[*&]|<[^>]*> )?|${TYPE} |${SCHEMA} )(?:\w+(?:\.|::?))*$`,
);
const AFTER_RECEIVER_OR_RESULTS = /^func \([^)]*\) $|^function [^=(]*= ?$|^-(?:record|define)\($|^-(?:type|opaque) $/;
const AFTER_TAG = /(?:^| )(?:struct|enum|union) $/;
const AFTER_BINDING = /(?:^| )(?:const|let|var|val|static|local) (?:mut |\[(?:\w+, )*)?$/;
const ONLY_MODIFIERS = new RegExp(String.raw`^${MODIFIERS}[*#$]?$`);
const AFTER_TYPE = /^(?:[\w:<>[\],.?*&@]+ )+[*&$]*(?:\w+::)*$/;
const STATEMENT = new RegExp(
  `(?:^| )${anyOf(
    'return new await yield throw raise else if elif unless while for in of not and or do go defer assert echo print ' +
      'case when with match switch catch typeof delete import from use using package extends implements impl default',
  )} |[,:?&] $`,
);
const IMPORT = /^(?:import|from|use|using|export type \{|export \{) /;
const QUOTE = /["'`]/;

// These test what follows it.
const ASSIGNED = /^\s*(?:[:?]?=)(?![=>~])/;
const IMPORTED = /^\s*(?:=\s*(?:require\(|await import\()|[,}]|as )/;
const TAG_BODY = /^\s*(?:[{<(:;]|where\b|$)/;
const PARAMETERS = /^\s*(?:<[^()]*>)?\(/;
const BODY = /^(?:\s*\{|[ \t]*(?::[ \t]*\S|->|=>|(?:throws|const|noexcept|override|async|when)\b))/;
const FIELD = /^[?!]?\s*(?::(?!:)|=(?![=>])|[,;({]|$)|^\s+[\w*[]/;
const TYPE_HEADER =
  /(?:^|\s)(?:struct|interface|enum|class|type)\s[^(]*(?:\([^=()]*\)[^(]*)?$|^\s*properties\b[^:]*$|^(?:const|var) \(|^-record\(/;

/** Languages in which a name comes to be by being assigned to. */
const DECLARED_BY_ASSIGNMENT = new Set(['py', 'rb', 'sh', 'bash', 'zsh', 'm', 'r', 'lua', 'php', 'ex', 'exs', 'erl']);

/** The line, from 1, on which the text declares each symbol. A use, a comment or an import is never the answer. */
export function declarationLines(source: string, fileName: string, symbols: Iterable<string>): Map<string, number> {
  const declared = [...sightNames(source, fileName, new Set(symbols))].filter(([, { role }]) => role > Role.use);
  return new Map(declared.map(([symbol, { line }]) => [symbol, line]));
}

/** Which of the names the code has outside its comments: the best declaration of each, or else its first use. */
export function sightNames(source: string, fileName: string, names: ReadonlySet<string>): Map<string, NameInFile> {
  const isFew = names.size <= FEW_NAMES;
  const held = [...names].filter(name => identifiersIn(name)[0] === name && (!isFew || hasWholeName(source, name)));
  const code = held.length > 0 ? withoutComments(source, fileName) : '';
  const startsOf = isFew ? (name: string) => occurrencesOf(name, code) : indexNames(code, names);
  const assigns = DECLARED_BY_ASSIGNMENT.has(extensionOf(fileName));
  const found = held.flatMap(name => {
    let best: { name: string; role: Role; start: number } | undefined;
    let lineStart = 0;
    let lineEnd = -1;
    for (const start of startsOf(name)) {
      const end = start + name.length;
      if (!isWholeName(code, start, end)) continue;
      if (lineEnd < start) [lineStart, lineEnd] = [code.lastIndexOf('\n', start) + 1, endOfLine(code, start)];
      const role = roleAt({ code, lineStart, lineEnd, start, end }, assigns);
      if (role > (best?.role ?? -1)) best = { name, role, start };
      if (role === Role.definition) break;
    }
    return best ?? [];
  });

  const sightings = new Map<string, NameInFile>();
  let line = 0;
  let lineEnd = -1;
  for (const { name, role, start } of found.sort((a, b) => a.start - b.start)) {
    for (; lineEnd < start; line++) lineEnd = endOfLine(code, lineEnd + 1);
    sightings.set(name, { role, line });
  }
  return sightings;
}

function* occurrencesOf(name: string, code: string): Iterable<number> {
  for (let start = code.indexOf(name); start >= 0; start = code.indexOf(name, start + name.length)) yield start;
}

function indexNames(code: string, names: ReadonlySet<string>): (name: string) => number[] {
  const starts = new Map([...names].map((name): [string, number[]] => [name, []]));
  for (const { 0: name, index } of code.matchAll(IDENTIFIER)) starts.get(name)?.push(index);
  return name => starts.get(name) ?? [];
}

const isWholeName = (code: string, start: number, end: number): boolean =>
  !NAME_PART.test(code.charAt(start - 1)) && !NAME_PART.test(code.charAt(end));

function hasWholeName(text: string, name: string): boolean {
  let start = text.indexOf(name);
  while (start >= 0 && !isWholeName(text, start, start + name.length)) start = text.indexOf(name, start + name.length);
  return start >= 0;
}

/** The names that one line of code holds, in order. */
export function identifiersIn(line: string): string[] {
  return line.match(IDENTIFIER) ?? [];
}

interface Occurrence {
  code: string;
  lineStart: number;
  lineEnd: number;
  start: number;
  end: number;
}

export function endOfLine(code: string, from: number): number {
  const end = code.indexOf('\n', from);
  return end < 0 ? code.length : end;
}

function roleAt({ code, lineStart, lineEnd, start, end }: Occurrence, assigns: boolean): Role {
  if (start - lineStart > REACH) return Role.use;
  const lead = code.slice(lineStart, start).replace(/^\uFEFF/, '');
  if (QUOTE.test(lead.replace(/^extern "C"/, ''))) return Role.use;
  const before = lead.trimStart().replace(/\s+/g, ' ');
  const after = code.slice(end, Math.min(lineEnd, end + REACH)).trimEnd();
  const indent = lead.length - lead.trimStart().length;
  const isConstant = !/[a-z]/.test(code.slice(start, end));
  if (IMPORT.test(before)) return Role.use;

  if (AFTER_RECEIVER_OR_RESULTS.test(before)) return Role.definition;
  if (AFTER_KEYWORD.test(before))
    return IMPORTED.test(after) || /^(?:\.|::)\w/.test(after) ? Role.use : Role.definition;
  if (AFTER_TAG.test(before)) return TAG_BODY.test(after) ? Role.definition : Role.use;
  if (AFTER_BINDING.test(before) && (before.includes('[') || !/^\s+[\w*&]+\s*[=(]/.test(after) || before === 'var ')) {
    if (IMPORTED.test(after) && !before.includes('[')) return Role.use;
    return indent === 0 || isConstant ? Role.definition : Role.local;
  }

  const isFirst = ONLY_MODIFIERS.test(before);
  const isTyped = !isFirst && AFTER_TYPE.test(before) && !STATEMENT.test(before);
  if ((isFirst || isTyped) && PARAMETERS.test(after) && hasBody(code, end) && !before.startsWith('case')) {
    return Role.definition;
  }
  if (isFirst && indent === 0 && ASSIGNED.test(after)) return Role.definition;
  if (isFirst && FIELD.test(after) && isInType(code, lineStart, indent)) {
    return assigns && !/^\s*[:=;(]\s|^$/.test(after) ? Role.use : Role.member;
  }
  if (isTyped && /^\s*(?:=(?!=)|;|\{ get)/.test(after))
    return indent === 0 || isConstant ? Role.definition : Role.member;
  if (/^(?:self\.|@)$/.test(before) && assigns && ASSIGNED.test(after)) return Role.member;
  const isNewVariable = after.trimStart().startsWith(':=') || (assigns && ASSIGNED.test(after) && !after.endsWith(','));
  return isFirst && isNewVariable ? Role.local : Role.use;
}

/** What follows the closing parenthesis tells a function's declaration from a call to it. */
function hasBody(code: string, from: number): boolean {
  const rest = code.slice(from, from + MAX_PARAMETERS_LENGTH);
  let depth = 0;
  for (const { 0: parenthesis, index } of rest.matchAll(/[()]/g)) {
    depth += parenthesis === '(' ? 1 : -1;
    if (depth === 0) return BODY.test(rest.slice(index + 1));
  }
  return false;
}

/** Whether the nearest line above that is indented less opens a type, so that this line declares a member of it. */
function isInType(code: string, lineStart: number, indent: number): boolean {
  let end = lineStart - 1;
  for (let count = 0; count < MAX_LINES_TO_HEADER && end > 0 && indent > 0; count++) {
    const start = code.lastIndexOf('\n', end - 1) + 1;
    const text = code.slice(start, Math.min(end, start + REACH));
    const depth = text.search(/[^\s{]/);
    if (depth >= 0 && depth < indent) return TYPE_HEADER.test(text) && !IMPORT.test(text);
    end = start - 1;
  }
  return false;
}
