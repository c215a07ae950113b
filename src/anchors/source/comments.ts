import { rememberingLast } from '../../base/collections';
import { extensionOf } from '../../repo/path-set';

/** A string ends with its line at the latest, so that a stray quote cannot hide the rest of the file. */
const STRING = String.raw`"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.){0,300}'`;
const TEMPLATE = String.raw`\`(?:[^\`\\]|\\[^]){0,4000}\``;
const SLASHES = String.raw`(?<![:\\])//.*|(?<![\w/\\*.])/\*[^]*?(?:\*/|$(?![^]))`;
const HASH = String.raw`(?<!\S)#(?![[{]).*`;
const DOCSTRING = String.raw`(?<=^[ \t]{0,40})(?:"""[^]*?(?:"""|$(?![^]))|'''[^]*?(?:'''|$(?![^])))`;
const MARKUP = String.raw`<!--[^]*?(?:-->|$(?![^]))`;

/** How comments are written, what must not be mistaken for one, and the extensions that this holds for. */
const SYNTAXES: [comment: string, literal: string, extensions: string][] = [
  [SLASHES, `${STRING}|${TEMPLATE}`, 'js jsx mjs cjs ts tsx mts cts go'],
  [SLASHES, STRING, 'c h cc cpp cxx hpp hh cs java kt kts scala groovy gradle swift rs dart zig proto prisma sol mm'],
  [SLASHES, STRING, 'css scss sass less jsonc json5'],
  [`${SLASHES}|${HASH}`, STRING, 'php tf hcl nix'],
  [`${SLASHES}|${MARKUP}`, STRING, 'vue svelte astro html htm'],
  [String.raw`${SLASHES}|(?<!\S)%.*`, STRING, 'm'],
  [`${DOCSTRING}|${HASH}`, String.raw`"""[^]*?"""|${STRING}`, 'py pyi'],
  ['%.*', STRING, 'erl hrl escript'],
  [String.raw`(?<!\S)--.*`, STRING, 'sql lua hs elm'],
  [';.*', String.raw`"(?:[^"\\\n]|\\.)*"?`, 'clj cljs cljc edn el lisp scm'],
  [MARKUP, '(?!)', 'xml plist csproj xaml erb twig'],
];

const patternOf = (comment: string, literal: string): RegExp => new RegExp(`(${comment})|${literal}`, 'gm');
const PATTERNS = new Map(
  SYNTAXES.flatMap(([comment, literal, extensions]) => {
    const pattern = patternOf(comment, literal);
    return extensions.split(' ').map(extension => [extension, pattern] as const);
  }),
);
/** Shell, Ruby, Make, YAML, TOML and most other files. */
const DEFAULT_PATTERN = patternOf(HASH, STRING);

/** The source without its comments. Every line keeps its number. */
export const withoutComments = rememberingLast((source: string, fileName: string): string => {
  const pattern = PATTERNS.get(extensionOf(fileName)) ?? DEFAULT_PATTERN;
  let code = '';
  let copied = 0;
  pattern.lastIndex = 0;
  // Most matches are strings, which stay; `replace` would build the text anew around each.
  for (let match = pattern.exec(source); match; match = pattern.exec(source)) {
    const comment = match[1];
    if (!comment) continue;
    code += source.slice(copied, match.index) + (comment.includes('\n') ? comment.replace(/[^\n]+/g, '') : '');
    copied = pattern.lastIndex;
  }
  return code + source.slice(copied);
});
