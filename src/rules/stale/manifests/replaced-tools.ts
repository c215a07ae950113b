/** Entries that prescribe a tool of which the project has no trace, while it does use a rival. */
import { groupBy, uniqueBy } from '../../../base/collections';
import { citeCommit, momentOf, type Commit } from '../../../repo/history';
import { formatOf } from '../../../repo/manifests/formats';
import { findManifestLosses } from '../../../repo/manifests/past';
import type { Manifests } from '../../../repo/manifests/present';
import { isFileOf, isToolFile, rivalsOf, TOOLS, type Tool } from '../../../repo/manifests/tools';
import { folderOf } from '../../../repo/path-set';
import { atSpan, commitEvidence } from '../../rule';
import type { Outdated } from '../outdated';
import type { ManifestSearch } from '../search';
import { translate } from './equivalent-commands';
import { namesOf, usesOf, type ToolUse } from './tool-uses';

interface Replacement {
  tool: Tool;
  successor: Tool;
  /** A file that shows the successor in use. */
  trace: string;
  /** The commit that took the old tool away. */
  commit?: Commit;
}

export async function findReplacedTools({ entries, manifests }: ManifestSearch): Promise<Outdated[]> {
  const conflicts: Outdated[] = [];
  for (const [tool, uses] of groupBy(entries.flatMap(usesOf), use => use.tool)) {
    const replacement = await findReplacement(manifests, tool);
    if (!replacement) continue;
    // An entry that names the successor too is comparing the two, or offering either.
    const standing = uses.filter(use => namesInUnit(use, replacement.successor) === 0);
    // Each line of a code block stands alone.
    const units = groupBy(standing, ({ entry, line }) => (entry.kind === 'code' ? `${line} ${entry.file}` : entry));
    conflicts.push(...[...units.values()].map(unit => toConflict(unit, replacement, manifests)));
  }
  return conflicts;
}

/** A trace anywhere clears a tool: a monorepo may rightly use two. */
async function findReplacement(manifests: Manifests, tool: Tool): Promise<Replacement | undefined> {
  const roles = TOOLS.filter(({ id }) => id === tool.id);
  if (manifests.tracesOf(tool).length > 0 || (tool.job !== 'package manager' && manifests.runs(tool.id))) {
    return undefined;
  }
  const [rival] = uniqueBy(roles.flatMap(rivalsOf), ({ id }) => id)
    .flatMap(successor => manifests.tracesOf(successor).map(trace => ({ successor, trace })))
    .sort((a, b) => a.trace.split('/').length - b.trace.split('/').length);
  return rival && { tool, ...rival, commit: await findRemoval(manifests, tool, rival.trace) };
}

async function findRemoval({ repo }: Manifests, tool: Tool, trace: string): Promise<Commit | undefined> {
  const { paths } = repo.history.paths;
  const [deletion] = paths
    .filter(path => isFileOf(tool, path) && isToolFile(path))
    .flatMap(path => repo.history.changesOf(path).slice(0, 1))
    .filter(change => change.kind === 'deleted')
    .sort((a, b) => b.commit.time - a.commit.time);
  if (deletion) return deletion.commit;
  const beside = paths.filter(path => folderOf(path) === folderOf(trace) && formatOf(path));
  return (await findManifestLosses(repo, beside)).find(loss => loss.tools.includes(tool.id))?.commit;
}

/** How often the entry names the tool, or in a code block, the line. */
function namesInUnit({ entry, line }: ToolUse, tool: Tool): number {
  return namesOf(entry, tool).filter(name => entry.kind !== 'code' || name.line === line).length;
}

function toConflict(uses: [ToolUse, ...ToolUse[]], replacement: Replacement, manifests: Manifests): Outdated {
  const { tool, successor, trace, commit } = replacement;
  const shown = uses.find(use => use.command) ?? uses[0];
  const rewrites = rewrite(uses, replacement, manifests);
  const fact = commit
    ? `The project moved from ${tool.id} to ${successor.id} in ${citeCommit(commit)}.`
    : `The project uses ${successor.id}, not ${tool.id}.`;
  return {
    rule: 'contradiction',
    ...atSpan(shown.entry, shown),
    fact: `${fact} See ${trace}.`,
    evidence: [manifests.quote(trace, successor.id), ...commitEvidence(commit)],
    premises: [{ path: trace, text: isFileOf(successor, trace) ? undefined : successor.id }],
    change: commit && momentOf(commit),
    doubt: doubtAbout(uses, replacement),
    // A ban on one tool is no ban on its successor.
    heedsDenial: true,
    rewrites,
    // What prose says of one tool need not hold for another.
    remedy: rewrites && uses.every(use => use.command) ? 'rewrite' : undefined,
    cause: fact,
  };
}

function doubtAbout(uses: readonly ToolUse[], { tool, commit }: Replacement): string | undefined {
  const runsScript = ({ command }: ToolUse): boolean => /^(?:run|test|start)$/.test(command?.args[0]?.text ?? '');
  if (tool.id === 'npm' && uses.every(runsScript)) return 'npm runs a script under any package manager.';
  return commit || uses.some(use => use.needsTrace) ? undefined : `${tool.id} can be used without leaving a trace.`;
}

/** All or nothing: an entry that names both tools afterwards would be worse than before. */
function rewrite(
  uses: [ToolUse, ...ToolUse[]],
  { tool, successor }: Replacement,
  { all }: Manifests,
): Outdated['rewrites'] {
  if (namesInUnit(uses[0], tool) > uses.length) return undefined;

  const scripts = new Set(all.flatMap(({ taskList, tasks }) => (taskList === 'npm' ? tasks.map(t => t.name) : [])));
  const rewrites = uses.flatMap(({ line, column, text, command }) => {
    const replacement = command ? translate(text, tool.id, successor.id, scripts) : successor.id;
    return replacement ? [{ line, column, text, replacement }] : [];
  });
  return rewrites.length === uses.length ? rewrites : undefined;
}
