import path from 'node:path';
import { readJsonc } from '../project/jsonc';
import { displayPath, type Project } from '../project/project';

export interface AgentSetting {
  value: unknown;
  file: string;
  /** It stands in a file that a clone can bring with it. */
  fromRepository: boolean;
}

/** The agent's setting as it takes effect: local beats project, which beats user. */
export function agentSetting(project: Project, key: string): AgentSetting | undefined {
  const files = settingsFiles(project);
  for (const file of files) {
    const value = settingIn(file, key);
    if (value !== undefined) return { value, file, fromRepository: file !== files.at(-1) };
  }
  return undefined;
}

/** The values of a setting that the agent merges over all its files. */
export function agentSettingInAllLayers(project: Project, key: string): unknown[] {
  return settingsFiles(project).map(file => settingIn(file, key));
}

function settingIn(file: string, key: string): unknown {
  return (readJsonc(file).value as Record<string, unknown> | null | undefined)?.[key];
}

/** A broken file may hide the setting that says where memory is. */
export function agentSettingsFaults(project: Project): string[] {
  return [...new Set(settingsFiles(project))].flatMap(file => {
    const { fault } = readJsonc(file);
    return fault === undefined ? [] : `Settings in ${displayPath(project, file)} may have been missed. ${fault}`;
  });
}

function settingsFiles({ checkout, agentDir }: Project): string[] {
  return [
    path.join(checkout, '.claude', 'settings.local.json'),
    path.join(checkout, '.claude', 'settings.json'),
    path.join(agentDir, 'settings.json'),
  ];
}
