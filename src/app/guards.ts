/** Guards that a person adds or removes outright. Each is one change in the journal, and can be undone. */
import path from 'node:path';
import { loadMemory } from '../agents/load';
import { NightjarError } from '../base/errors';
import { GLOB_LIMITS, isWithinGlobLimits } from '../base/globs';
import { isInside, relativePosix } from '../base/paths';
import { excerpt } from '../base/text';
import type { Change } from '../edits/draft';
import { changesBetween } from '../edits/merge';
import { parsePattern } from '../guards/command-pattern';
import { describeGuard, guardFile, guardLines, readGuards, type Guard } from '../guards/guard';
import { describeReplay, replayGuards, type Replay } from '../guards/replay';
import { askedFor } from '../notes/target';
import type { Project } from '../project/project';
import { guardHookChanges, isGuardHookInstalled } from '../reflect/guards';
import type { Changed } from '../review/accept';
import { applyDraft } from './decide';
import { concealerOf } from '../snapshot/secrets';
import { HOOK_KIND } from '../state/permission';
import { visibleText } from '../state/queue';

export interface GuardList {
  guards: (Guard & { id: string; file: string })[];
  /** Each guard in words. */
  descriptions: string[];
  faults: string[];
  /** Without the hook, no guard has any effect. */
  hookInstalled: boolean;
}

export interface GuardAdded extends Changed {
  guard: Guard;
  replay: Replay;
  /** The replay in words. */
  summary: string;
  /** False where it was held back, or only tried. */
  added: boolean;
}

const LONGEST = { pattern: 200, reason: 600 };

export function listGuards(project: Project): GuardList {
  const { guards, faults } = readGuards(project);
  return {
    guards: guards.map(guard => ({ id: path.basename(guard.file, '.json'), ...guard })),
    descriptions: guards.map(describeGuard),
    faults,
    hookInstalled: isGuardHookInstalled(project),
  };
}

/** It takes the place of a guard with the same pattern, and installs the hook if that is missing. */
export async function addGuard(
  project: Project,
  wanted: Guard,
  { force = false, dryRun = false } = {},
): Promise<GuardAdded> {
  const conceal = await concealerOf(project, wanted.reason);
  const reason = excerpt(conceal(wanted.reason), LONGEST.reason);
  const guard = { ...wanted, pattern: usablePattern(project, wanted), reason };
  const replay = await replayGuards(project, [guard]);
  const result = { guard, replay, summary: describeReplay(replay), title: describeGuard(guard), files: [] };
  if (dryRun || (replay.heldBack && !force)) return { ...result, added: false };

  const file = guardFile(project, guard);
  const changes = changesBetween(file, visibleText(project, file), `${guardLines(guard).join('\n')}\n`);
  const changed = await change(project, result.title, [...changes, ...guardHookChanges(project)]);
  return { ...result, ...changed, added: true };
}

/** `name` is a guard's id or its pattern. */
export function removeGuard(project: Project, name: string): Promise<Changed> {
  const [guard, other] = listGuards(project).guards.filter(({ id, pattern }) => id === name || pattern === name);
  if (!guard) throw new NightjarError(`There is no guard "${name}". \`nightjar guard list\` shows them.`);
  if (other) throw new NightjarError(`"${name}" may mean ${guard.id} or ${other.id}. Give the id.`);
  const retire = { reason: 'You removed this guard.' };
  return change(project, `Remove the guard ${guard.id}`, [{ op: 'remove', file: guard.file, retire }]);
}

async function change(project: Project, title: string, changes: Change[]): Promise<Changed> {
  if (changes.length === 0) return { title, files: [] };
  return applyDraft(project, askedFor(HOOK_KIND, title, changes), loadMemory(project));
}

function usablePattern({ checkout }: Project, { on, pattern: typed }: Guard): string {
  const pattern = typed.trim().replace(/[ \t]+/g, ' ');
  if (pattern === '' || pattern.length > LONGEST.pattern) {
    throw new NightjarError(`A pattern has from 1 to ${LONGEST.pattern} characters.`);
  }
  if (on === 'command') {
    if (parsePattern(pattern) && !/\*|^\w+=/.test(pattern)) return pattern;
    throw new NightjarError(
      'Give the start of one command, such as "git push", without wildcards, pipes or variables.',
    );
  }
  if (!isWithinGlobLimits(pattern)) throw new NightjarError(`${pattern} is past the limit of ${GLOB_LIMITS}.`);
  const file = path.resolve(checkout, pattern);
  if (!isInside(checkout, file) || pattern.startsWith('~'))
    throw new NightjarError(`${pattern} is outside the project.`);
  return path.isAbsolute(pattern) ? `./${relativePosix(checkout, file)}` : pattern.replaceAll('\\', '/');
}
