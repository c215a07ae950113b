import path from 'node:path';
import * as v from 'valibot';
import { CONFIG_FILE, Dismissal } from '../project/config';
import { addSharedDismissal, removeSharedDismissal } from '../project/config-file';
import type { Project } from '../project/project';
import { displayPath } from '../project/site';
import { readStored, type StoredFile } from '../project/stored';
import type { Finding } from '../rules/rule';
import { explainingFailure } from '../state/failure';
import { updateStored, withLock } from '../state/lock';

export const DISMISSED: StoredFile<Dismissal[]> = {
  name: 'dismissed.json',
  version: 1,
  schema: v.array(Dismissal),
  empty: () => [],
};

/** When this user dismissed each key. It stands apart, since the team's file is no place for it. */
const DISMISSED_AT: StoredFile<Record<string, string>> = {
  name: 'dismissed-at.json',
  version: 1,
  schema: v.record(v.string(), v.string()),
  empty: () => ({}),
};

type Dismissed = Pick<Finding, 'key' | 'rule' | 'file'>;

export function dismissedKeys(project: Project): Set<string> {
  return new Set([...project.config.dismissed, ...listDismissals(project)].map(({ key }) => key));
}

/** Silences a finding for this user until its line changes. */
export function dismissForMe(project: Project, finding: Dismissed): void {
  updateStored(project, DISMISSED, all => [...all, describe(project, finding)]);
  noteTime(project, finding);
}

/** Silences a finding for all who share the project file, and returns that file's path. */
export function dismissForTeam(project: Project, finding: Dismissed): string {
  const add = (): string => addSharedDismissal(project, describe(project, finding));
  const file = withLock(project, () => explainingFailure(CONFIG_FILE, add));
  noteTime(project, finding);
  return file;
}

/** The user's own dismissals. A team's stand in the project file. */
export function listDismissals(project: Project): Dismissal[] {
  return readStored(project, DISMISSED);
}

export function undismiss(project: Project, keys: readonly string[]): void {
  updateStored(project, DISMISSED, all => all.filter(({ key }) => !keys.includes(key)));
}

/** The team's dismissals and the user's own. Only those that the user made have a time. */
export function datedDismissals(project: Project): (Dismissal & { at?: string })[] {
  const times = readStored(project, DISMISSED_AT);
  return [...project.config.dismissed, ...listDismissals(project)].map(each => ({ ...each, at: times[each.key] }));
}

/** Takes a dismissal back wherever it stands. */
export function undismissForAll(project: Project, key: string): void {
  if (project.config.dismissed.some(each => each.key === key))
    withLock(project, () => explainingFailure(CONFIG_FILE, () => removeSharedDismissal(project, key)));
  undismiss(project, [key]);
}

function noteTime(project: Project, { key }: Dismissed): void {
  updateStored(project, DISMISSED_AT, times => ({ ...times, [key]: project.surroundings.now().toISOString() }));
}

function describe(project: Project, { key, rule, file }: Dismissed): Dismissal {
  // A path outside the project names the user, and would mean nothing to the team.
  const shown = displayPath(project, file);
  return { key, rule, file: shown.startsWith('~') || path.isAbsolute(shown) ? path.basename(file) : shown };
}
