/** Ways of writing a rule's scope that the agent misreads. */
import { readRuleScope, scopeKeyOf, type ScopedNote } from '../../memory/rule-scope';
import type { Store } from '../../memory/types';

export interface ScopeFault {
  /** The words at fault. */
  text: string;
  message: string;
}

const ALWAYS = 'so this rule is loaded in every session';
/** YAML reads `*` as the start of an alias, and `{` as the start of a table. */
const UNQUOTED_ITEM = /^([ \t]*- +)([*{](?:(?! #).)*)/;

export function scopeFaults({ strictScopes }: Store, note: ScopedNote): ScopeFault[] {
  if (!strictScopes) return [];
  const { globs, lost } = readRuleScope(note);
  const key = scopeKeyOf(note);
  const at = (text: string, message: string): ScopeFault => ({ text, message });
  if (lost === 'globs-key') return [at('globs', `The agent reads ${key}:, not globs:, ${ALWAYS}.`)];
  if (lost === 'misplaced') {
    return [at(key, `Front matter must open on line 1 and be closed. This ${key}: is not read, ${ALWAYS}.`)];
  }
  if (lost === 'invalid-yaml') {
    const item = yamlLines(note).flatMap(text => UNQUOTED_ITEM.exec(text)?.[2]?.trim() ?? [])[0];
    return item === undefined
      ? [at(key, `The front matter is not valid YAML. Its ${key}: is not read, ${ALWAYS}.`)]
      : [at(item, `Without quotes, ${item} is not valid YAML. The whole of ${key}: is lost, ${ALWAYS}.`)];
  }
  const [first] = globs;
  if (first !== undefined && /^\[(["']|[^\]]*$)/.test(first)) {
    return [at(first, 'The agent takes the bracket of this broken list for part of the glob, which matches no file.')];
  }
  return globs
    .filter(glob => glob.startsWith('./'))
    .map(glob => at(glob, `The agent matches no file against a glob that starts with "./", such as ${glob}.`));
}

/** One line of a scope without those faults. `next` is the line below it. */
export function withoutFaults(note: ScopedNote, line: string, next = ''): string {
  const text = line
    .replace(/^globs:/, `${scopeKeyOf(note)}:`)
    .replace(/(?<=[ "',[])\.\//g, '')
    .replace(UNQUOTED_ITEM, (_, marker: string, glob: string) => marker + JSON.stringify(glob.trim()));
  const isUnclosed = /^\w+: *\[[^\]]*["']$/.test(text.trimEnd()) && !/^[\s\]]/.test(next);
  return isUnclosed ? `${text.trimEnd()}]` : text;
}

/** The lines between the marks of the front matter. */
function yamlLines({ frontMatter, lines }: ScopedNote): string[] {
  return frontMatter ? lines.slice(frontMatter.line, frontMatter.endLine) : [];
}

/** The line of the scope that holds `text`, or else the line of its key. */
export function lineWith(note: ScopedNote, text: string): number {
  const yaml = yamlLines(note);
  const key = yaml.findIndex(line => opensScope(note, line));
  const index = yaml.findIndex((line, at) => at >= key && line.includes(text));
  return (note.frontMatter?.line ?? 0) + 1 + Math.max(index, key, 0);
}

/** `globs:` counts too, since it is the usual mistake for the right key. */
export function opensScope(note: ScopedNote, line: string): boolean {
  return [scopeKeyOf(note), 'globs'].some(key => line.startsWith(`${key}:`));
}
