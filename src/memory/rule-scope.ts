import type { Note } from './types';

/** How the agent reads a rule's `paths:`, which is not always what its author meant. */
export interface RuleScope {
  /** With none, the rule is always loaded. */
  globs: string[];
  /** Why a scope that was written is lost, so that the rule is always loaded. */
  lost?: 'globs-key' | 'invalid-yaml' | 'misplaced';
}

export function readRuleScope({ frontMatter, lines }: Pick<Note, 'frontMatter' | 'lines'>): RuleScope {
  if (!frontMatter) return { globs: [] };
  const { data, fault, line, endLine } = frontMatter;
  if (!('paths' in data)) return { globs: [], ...('globs' in data && { lost: 'globs-key' }) };
  if (line > 1 || fault?.kind === 'unclosed') return { globs: [], lost: 'misplaced' };

  // The agent retries invalid YAML with one-line values quoted, which mends no block list.
  const isOneLine = lines.slice(line, endLine).some(text => /^paths:[ \t]+\S/.test(text));
  if (fault?.kind === 'invalid' && !isOneLine) return { globs: [], lost: 'invalid-yaml' };
  const globs = [data.paths].flat().flatMap(value => (typeof value === 'string' ? splitGlobs(value) : []));
  return { globs: globs.every(glob => glob === '**') ? [] : globs };
}

/** Splits at commas, but not at those inside braces. */
function splitGlobs(list: string): string[] {
  return (list.match(/(?:\{[^{}]*\}|[^,])+/g) ?? []).map(glob => glob.trim()).filter(Boolean);
}
