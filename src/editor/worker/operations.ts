/** All that the editor can ask of the core. A feature adds a line here and calls it with `folder.run(name, …)`. */
import { dismissForTeam, dismissForMe } from '../../checks/dismissals';
import type { Confirm } from '../../dream/model/consent';
import { confirmStore } from '../../memory/confirmed';
import { loadMemory } from '../../memory/load';
import { loadedAtStart, renderLoaded } from '../../memory/startup';
import type { Project } from '../../project/project';
import { previewProposal } from '../../review/proposals';
import { reject } from '../../review/reject';
import { undo } from '../../review/undo';
import { layOutScratchExample } from './example';
import { proposeFix } from './fixes';
import { overviewOf } from './overview';
import { acceptSeveral, titlesDone, viewQueue } from './proposals';
import type { Task } from './protocol';

/** Results and arguments are copied between threads, so they are plain data. An argument may be an async function. */
export const OPERATIONS = {
  overview: onProject(overviewOf),
  startupText: ({ project }: Task) => renderLoaded(project, loadedAtStart(project, loadMemory(project))),
  confirmStore: onProject(confirmStore),
  dismissForMe: onProject(dismissForMe),
  dismissForTeam: onProject(dismissForTeam),
  proposeFix: onProject(proposeFix),
  layOutExample: ({ project }: Task) => layOutScratchExample(project),
  dream: async (task: Task, confirm: Confirm) => (await import('./dream')).dreamOnRequest(task, confirm),
  queue: onProject(viewQueue),
  preview: onProject(previewProposal),
  accept: onProject(acceptSeveral),
  reject: onProject(reject),
  undo: async ({ project }: Task) => titlesDone(await undo(project)),
} satisfies Record<string, (task: Task, ...args: never[]) => unknown>;

type Operations = typeof OPERATIONS;
export type OperationName = keyof Operations;
export type ArgumentsOf<Name extends OperationName> =
  Parameters<Operations[Name]> extends [Task, ...infer Rest] ? Rest : never;
export type ResultOf<Name extends OperationName> = Awaited<ReturnType<Operations[Name]>>;

/** For a function of the core that reports no progress. */
function onProject<Args extends unknown[], Result>(
  perform: (project: Project, ...args: Args) => Result,
): (task: Task, ...args: Args) => Result {
  return ({ project }, ...args) => perform(project, ...args);
}
