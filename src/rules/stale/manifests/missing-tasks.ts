/** Commands that run a script or target which no manifest has. */
import type { Entry } from '../../../memory/types';
import { citeCommit, momentOf } from '../../../repo/history';
import { formatOf } from '../../../repo/manifests/formats';
import { findManifestLosses, type Loss } from '../../../repo/manifests/past';
import type { Manifests } from '../../../repo/manifests/present';
import type { Manifest } from '../../../repo/manifests/types';
import { folderOf } from '../../../repo/path-set';
import { atSpan, commitEvidence } from '../../rule';
import type { Outdated } from '../outdated';
import type { ManifestSearch } from '../search';
import { commandsIn, taskCallsOf, type TaskCall } from './commands';

const MAX_RENAMES = 8;

export async function findMissingTasks({ entries, manifests, repo }: ManifestSearch): Promise<Outdated[]> {
  const missing = entries
    .flatMap(entry =>
      commandsIn(entry)
        .flatMap(taskCallsOf)
        .map(call => ({ entry, call })),
    )
    .filter(({ call }) => !isDefined(manifests, call, call.name.text));
  if (missing.length === 0) return [];

  const lists = new Set<unknown>(missing.map(({ call }) => call.list));
  const paths = repo.history.paths.paths.filter(path => lists.has(formatOf(path)?.taskList));
  const losses = await findManifestLosses(repo, paths);
  return missing.flatMap(({ entry, call }) => {
    const own = losses.filter(({ path }) => formatOf(path)?.taskList === call.list && liesIn(path, call.folder));
    return judge(entry, call, manifests, own) ?? [];
  });
}

/** A note seldom says where a command is run, so without a folder any manifest of the project will do. */
function manifestsFor({ all }: Manifests, { list, folder }: TaskCall): Manifest[] {
  return all.filter(({ taskList, path }) => taskList === list && liesIn(path, folder));
}

function liesIn(manifest: string, folder: string | undefined): boolean {
  if (folder === undefined) return true;
  const named = folder.replace(/^\.\//, '').replace(/\/$/, '');
  return `/${folderOf(manifest)}`.endsWith(`/${named}`);
}

function isDefined(manifests: Manifests, call: TaskCall, name: string): boolean {
  const has = (list: { name: string }[]): boolean => list.some(each => each.name === name);
  if (manifestsFor(manifests, call).some(({ tasks, broken }) => broken || has(tasks))) return true;
  // With a folder given, a target may still come from a file that its Makefile includes.
  const mayInclude = manifestsFor(manifests, call).some(({ moreTasks }) => moreTasks);
  if (mayInclude && manifests.all.some(({ taskList, tasks }) => taskList === call.list && has(tasks))) return true;
  return (!call.onlyTask || call.list === 'python') && manifests.all.some(({ dependencies }) => has(dependencies));
}

function judge(entry: Entry, call: TaskCall, manifests: Manifests, losses: Loss[]): Outdated | undefined {
  const { command, name } = call;
  const noun = call.list === 'make' ? 'target' : /^(npm|composer|python)$/.test(call.list) ? 'script' : 'task';
  const base = { rule: 'stale-command' as const, ...atSpan(entry, command) };
  const present = manifestsFor(manifests, call).toSorted((a, b) => a.path.length - b.path.length);
  const loss = lossOf(name.text, losses);
  if (!loss) {
    const [nearest] = present;
    if (!nearest || !call.onlyTask || present.some(({ moreTasks }) => moreTasks)) return undefined;
    const fact = `${nearest.path} has no ${noun} "${name.text}".`;
    const premises = [{ path: nearest.path, text: name.text }];
    const evidence = [manifests.quote(nearest.path)];
    return { ...base, fact, evidence, premises, doubt: 'No commit removed it.', cause: fact };
  }

  const renamed = presentName(name.text, losses, each => isDefined(manifests, call, each));
  const fate = renamed ? `renamed to "${renamed.name}"` : `removed from ${loss.path}`;
  const commit = renamed?.loss.commit ?? loss.commit;
  const fact = `The ${noun} "${name.text}" was ${fate} in ${citeCommit(commit)}.`;
  // A pattern or a plug-in may have taken its place.
  const mayLiveOn = call.list === 'make' && present.some(({ patterns }) => patterns.some(p => fits(name.text, p)));
  const conflict = {
    ...base,
    fact,
    evidence: commitEvidence(commit),
    premises: [{ path: loss.path, text: loss.path.endsWith('.json') ? `"${name.text}"` : name.text }],
    change: momentOf(loss.commit),
    doubt: mayLiveOn ? 'A pattern may have taken its place.' : undefined,
    cause: commit.id,
  };
  if (!renamed) return { ...conflict, remedy: 'archive' };

  // `npm test` needs no `run`, but `npm unit` does.
  const needsVerb = /^(npm|pnpm|yarn|bun) (test|start)\b/.test(command.text);
  const rewrite = { ...name, replacement: needsVerb ? `run ${renamed.name}` : renamed.name };
  const { path } = renamed.loss;
  const declaration = path.endsWith('.json') ? `"${renamed.name}":` : renamed.name;
  const evidence = [...conflict.evidence, manifests.quote(path, declaration)];
  const premises = [...conflict.premises, { path, text: declaration }];
  return { ...conflict, evidence, premises, rewrites: [rewrite], remedy: 'rename' };
}

function fits(target: string, pattern: string): boolean {
  const [head = '', tail = ''] = pattern.split('%');
  return head + tail !== '' && target.startsWith(head) && target.endsWith(tail);
}

function lossOf(name: string, losses: Loss[]): Loss | undefined {
  return losses.find(({ tasks }) => tasks.some(task => task.name === name));
}

/** Follows a chain of renames to a name that exists today. */
function presentName(
  oldName: string,
  losses: Loss[],
  exists: (name: string) => boolean,
): { name: string; loss: Loss } | undefined {
  let name = oldName;
  for (let hop = 0; hop < MAX_RENAMES; hop++) {
    const loss = lossOf(name, losses);
    const next = loss?.tasks.find(task => task.name === name)?.renamedTo;
    if (!loss || next === undefined) return undefined;
    if (exists(next)) return { name: next, loss };
    name = next;
  }
  return undefined;
}
