import path from 'node:path';
import { readJsonc } from '../project/jsonc';
import type { Project } from '../project/project';

export interface AgentSetting {
  value: unknown;
  file: string;
  /** It stands in a file that a clone can bring with it. */
  fromRepository: boolean;
}

/** The agent's setting as it takes effect: local beats project, which beats user. */
export function agentSetting({ checkout, agentDir }: Project, key: string): AgentSetting | undefined {
  const userFile = path.join(agentDir, 'settings.json');
  const files = [
    path.join(checkout, '.claude', 'settings.local.json'),
    path.join(checkout, '.claude', 'settings.json'),
    userFile,
  ];
  for (const file of files) {
    const value = (readJsonc(file).value as Record<string, unknown> | null | undefined)?.[key];
    if (value !== undefined) return { value, file, fromRepository: file !== userFile };
  }
  return undefined;
}
