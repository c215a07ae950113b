/** A guard is proposed only together with what it would have done to past sessions. */
import path from 'node:path';
import { NightjarError } from '../base/errors';
import type { Change, Draft } from '../edits/draft';
import { GUARDED_ACTIONS } from '../guards/call';
import { guardDir, parseGuard, type Guard } from '../guards/guard';
import type { Replay } from '../guards/replay';
import type { Project } from '../project/project';
import { installLauncher } from '../state/hook-setup/launcher';
import { hasForeignEntries, hookChanges, installedEntries, withFeature } from '../state/hook-setup/settings';
import { HOOK_KIND } from '../state/permission';

/** Drafts without a guard pass as they are. */
export async function vetGuards(project: Project, drafts: readonly Draft[]): Promise<Draft[]> {
  const vetted: Draft[] = [];
  let isHookTaken = false;
  for (const draft of drafts) {
    const guards = guardsIn(project, draft.changes);
    if (guards.length === 0) {
      vetted.push(draft);
      continue;
    }
    const { replayGuards, describeReplay } = await import('../guards/replay');
    const replay = await replayGuards(project, guards);
    const { changes, remark } = hookFor(project, isHookTaken);
    isHookTaken = true;
    const why = `${draft.why} ${describeReplay(replay)}${remark}`;
    const evidence = [...draft.evidence, ...replay.examples];
    vetted.push(
      unlessHeldBack({ ...draft, kind: HOOK_KIND, why, evidence, changes: [...draft.changes, ...changes] }, replay),
    );
  }
  return vetted;
}

/** Two proposals that both installed the hook would outdate each other, so only the first does. */
function hookFor(project: Project, isTaken: boolean): { changes: Change[]; remark: string } {
  const later = ' It takes effect once the `guard` hook is installed.';
  try {
    if (isGuardHookInstalled(project)) return { changes: [], remark: '' };
    if (isTaken) return { changes: [], remark: later };
    return { changes: guardHookChanges(project), remark: ' Accepting also installs the `guard` hook.' };
  } catch (error) {
    if (!(error instanceof NightjarError)) throw error;
    return { changes: [], remark: `${later} ${error.message}` };
  }
}

function guardsIn(project: Project, changes: Change[]): Guard[] {
  return changes.flatMap(change =>
    change.op === 'create' && path.dirname(change.file) === guardDir(project) && change.file.endsWith('.json')
      ? parseGuard(change.lines.join('\n'))
      : [],
  );
}

/** A question is never accepted in bulk, but a person can still say yes. */
function unlessHeldBack(draft: Draft, { heldBack }: Replay): Draft {
  if (!heldBack) return draft;
  return {
    ...draft,
    title: `Held back: ${draft.title}`,
    why: `${draft.why} That is too often to trust it unseen. Overrule this if the habit is the very fault.`,
    changes: [],
    choices: [
      { id: 'leave', label: 'Add no guard', changes: [] },
      { id: 'overrule', label: 'Add the guard all the same', changes: draft.changes },
    ],
  };
}

export function isGuardHookInstalled(project: Project): boolean {
  return installedEntries(project).PreToolUse?.names.includes('guard') ?? false;
}

/** The changes to the settings that install the hook, whose launcher this puts in place. Throws if they are not valid. */
export function guardHookChanges(project: Project): Change[] {
  if (isGuardHookInstalled(project) && !hasForeignEntries(project)) return [];
  installLauncher(project.surroundings);
  return hookChanges(
    project,
    withFeature(installedEntries(project), 'guard', { PreToolUse: { actions: GUARDED_ACTIONS } }),
  );
}
