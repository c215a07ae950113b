/** Entries that prescribe a tool of which the project has no trace, while it does use a rival. */
import { groupBy, uniqueBy } from '../../base/collections';
import { citeCommit, type Commit } from '../../repo/history';
import { formatOf } from '../../repo/manifests/formats';
import { findManifestLosses } from '../../repo/manifests/past';
import type { Manifests } from '../../repo/manifests/present';
import { isFileOf, isToolFile, rivalsOf, TOOLS, type Tool } from '../../repo/manifests/tools';
import { folderOf } from '../../repo/path-set';
import { commitEvidence } from '../rule';
import type { Dispute, Hearing } from './dispute';
import { translate } from './phrasebook';
import { asserts } from './stance';
import { namesOf, usesOf, type ToolUse } from './tool-uses';

interface Replacement {
  tool: Tool;
  successor: Tool;
  /** A file that shows the successor in use. */
  trace: string;
  /** The commit that took the old tool away. */
  commit?: Commit;
}

/** An entry of more words than this says things about the tool that need not hold for its successor. */
const PLAIN_ENTRY_WORDS = 16;

export async function findReplacedTools({ statements, manifests }: Hearing): Promise<Dispute[]> {
  const disputes: Dispute[] = [];
  for (const [tool, uses] of groupBy(statements.flatMap(usesOf), use => use.tool)) {
    const replacement = await findReplacement(manifests, tool);
    if (!replacement) continue;
    const standing = uses.filter(use => asserts(use.statement, use) && !knowsOf(use, replacement.successor));
    // Each line of a code block stands alone.
    const units = groupBy(standing, ({ statement: { entry }, line }) =>
      entry.kind === 'code' ? `${line} ${entry.file}` : entry,
    );
    disputes.push(...[...units.values()].map(unit => toDispute(unit, replacement, manifests)));
  }
  return disputes;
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

/** An entry that stands by the successor too is comparing the two, or offering either. */
function knowsOf({ statement }: ToolUse, successor: Tool): boolean {
  return namesOf(statement, successor).some(words => asserts(statement, words));
}

function toDispute(uses: [ToolUse, ...ToolUse[]], replacement: Replacement, manifests: Manifests): Dispute {
  const { tool, successor, trace, commit } = replacement;
  const { statement, line, column, text } = uses.find(use => use.command) ?? uses[0];
  const fact = commit
    ? `The project moved from ${tool.id} to ${successor.id} in ${citeCommit(commit)}.`
    : `The project uses ${successor.id}, not ${tool.id}.`;
  return {
    file: statement.note.file,
    entry: statement.entry,
    line,
    column,
    text,
    fact,
    message: `${fact} See ${trace}.`,
    evidence: [manifests.quote(trace, successor.id), ...commitEvidence(commit)],
    doubtful: !commit && !uses.some(use => use.needsTrace),
    rewrites: rewrite(uses, replacement, manifests),
  };
}

/** All or nothing: an entry that names both tools afterwards would be worse than before. */
function rewrite(
  uses: [ToolUse, ...ToolUse[]],
  { tool, successor }: Replacement,
  { all }: Manifests,
): Dispute['rewrites'] {
  const [{ statement, line: firstLine }] = uses;
  const { entry } = statement;
  const inUnit = (named: Tool): number =>
    namesOf(statement, named).filter(({ line }) => entry.kind !== 'code' || line === firstLine).length;
  if (inUnit(tool) > uses.length || inUnit(successor) > 0) return undefined;

  const scripts = new Set(all.flatMap(({ taskList, tasks }) => (taskList === 'npm' ? tasks.map(t => t.name) : [])));
  const isPlain =
    entry.text.split(/\s+/).length <= PLAIN_ENTRY_WORDS && !/\b(because|since|its?)\b|\d/i.test(entry.text);
  const rewrites = uses.flatMap(({ line, column, text, command }) => {
    const replacement = command ? translate(text, tool.id, successor.id, scripts) : isPlain && successor.id;
    return replacement ? [{ line, column, text, replacement }] : [];
  });
  return rewrites.length === uses.length ? rewrites : undefined;
}
