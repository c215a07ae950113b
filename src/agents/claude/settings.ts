/** The agent's settings, from the files that it reads when it starts in the opened folder. */
import * as v from 'valibot';
import path from 'node:path';
import { adviceOn, listFolder, readBytes, readText, stat } from '../../base/files';
import type { Surroundings } from '../../base/surroundings';
import { describeIssue, parseJsonc, type ParsedJson } from '../../project/jsonc';
import { agentDirOf, displayPath, type Site } from '../../project/site';
import type { Memory } from '../../memory/types';
import { parseJson } from '../records';

export interface AgentSetting extends SettingsFile {
  value: unknown;
}

const STATE_LIMIT = 256 * 1024 * 1024;

/** The strongest first. */
export function settingsFiles({ folder, root, gitDir, surroundings }: Site): SettingsFile[] {
  // Subfolders and worktrees share the main checkout's local file, which beats their own.
  const sharedTop = surroundings.platform === 'win32' || root === gitDir ? [] : [root];
  const local = [...new Set([...sharedTop, folder])].map(dir => path.join(dir, '.claude', 'settings.local.json'));
  const user = userSettings(surroundings);
  const ofRepository = [...local, path.join(folder, '.claude', 'settings.json')].filter(file => file !== user.file);
  return [
    ...managedSettings(surroundings),
    ...ofRepository.map(file => ({ file, level: 'repository' as const })),
    user,
  ];
}

export function managedSettings({ managedDir }: Surroundings): SettingsFile[] {
  const dropIns = path.join(managedDir, 'managed-settings.d');
  const names = listFolder(dropIns)
    .map(({ name }) => name)
    .filter(name => name.endsWith('.json') && !name.startsWith('.'));
  const files = [path.join(managedDir, 'managed-settings.json'), ...names.map(name => path.join(dropIns, name))];
  return files.reverse().map(file => ({ file, level: 'managed' }));
}

export function userSettings(surroundings: Surroundings): SettingsFile {
  return { file: path.join(agentDirOf(surroundings), 'settings.json'), level: 'user' };
}

/** Each value that these files give a setting. `keys` lead to it from the top. */
export function settingsIn(files: readonly SettingsFile[], ...keys: string[]): AgentSetting[] {
  return files.flatMap(source => {
    const { value: all, fault } = readSettingsFile(source);
    const value = fault === undefined ? valueAt(all, keys) : undefined;
    return value === undefined || value === null ? [] : { ...source, value };
  });
}

/** A file's `env`, whatever the types of its other settings: another version of the agent may accept them. */
export function variablesIn(source: SettingsFile): unknown {
  const { value, fault } = parseSettingsFile(source);
  return fault === undefined ? valueAt(value, ['env']) : undefined;
}

/** The setting as it takes effect. */
export function agentSetting(site: Site, ...keys: string[]): AgentSetting | undefined {
  return settingsIn(settingsFiles(site), ...keys)[0];
}

/** A variable that turns something on or off. The `env` of a settings file beats the inherited environment. */
export function agentSwitch(site: Site, name: string): boolean | undefined {
  return asSwitch(agentSetting(site, 'env', name)?.value ?? site.surroundings.env[name]);
}

export function asSwitch(given: unknown): boolean | undefined {
  const value = String(given).trim();
  if (/^(?:1|true|yes|on)$/i.test(value)) return true;
  return /^(?:0|false|no|off)$/i.test(value) ? false : undefined;
}

/** A value in `.claude.json`, where the agent keeps what its user has answered. */
export function agentState({ env, home }: Surroundings, ...keys: string[]): unknown {
  return valueAt(parseJson(readText(path.resolve(env.CLAUDE_CONFIG_DIR || home, '.claude.json'), STATE_LIMIT)), keys);
}

/** The instructions that managed settings hold as text. */
export function managedText({ surroundings }: Site): Memory['managedText'] {
  const [setting] = settingsIn(managedSettings(surroundings), 'claudeMd');
  if (typeof setting?.value !== 'string') return undefined;
  return { dir: surroundings.managedDir, file: setting.file, text: setting.value };
}

/** A broken file may hold the setting that says where memory is. */
export function agentSettingsFaults(site: Site): string[] {
  return settingsFiles(site).flatMap(source => {
    const { value, fault } = readSettingsFile(source);
    if (fault === undefined) return [];
    const name = displayPath(site, source.file);
    return value === undefined
      ? `Settings in ${name} may have been missed. ${fault}`
      : `The agent ignores all of ${name}. ${fault}`;
  });
}

function valueAt(top: unknown, keys: readonly string[]): unknown {
  return keys.reduce((value, key) => (value as Record<string, unknown> | null | undefined)?.[key], top);
}

export interface SettingsFile {
  file: string;
  /** A clone can bring a `repository` file with it. */
  level: 'managed' | 'repository' | 'user';
}

/** The user's own files decide where a request goes, so their size must not hide them. */
const LIMITS_MB = { managed: 256, user: 256, repository: 1 };

/** The settings that Nightjar reads, and those most often typed by hand. The agent checks many more. */
const Types = v.partial(
  v.object({
    autoDreamEnabled: v.boolean(),
    autoMemoryDirectory: v.string(),
    autoMemoryEnabled: v.boolean(),
    claudeMdExcludes: v.array(v.string()),
    cleanupPeriodDays: v.number(),
    disableAllHooks: v.boolean(),
    model: v.string(),
    permissions: v.partial(v.object({ allow: v.array(v.unknown()) })),
  }),
);

/** The agent ignores all of a file that has a comment or a trailing comma. */
function parseSettingsFile({ file, level }: SettingsFile): ParsedJson {
  const stats = stat(file);
  if (!stats?.isFile()) return { value: undefined };
  const limit = LIMITS_MB[level];
  if (stats.size > limit * 1024 * 1024)
    return { value: undefined, fault: `It is larger than the limit of ${limit} MB.` };
  const bytes = readBytes(file, Infinity);
  if (!bytes) return { value: undefined, fault: `It cannot be opened. ${adviceOn(file)}` };
  // The agent also takes UTF-16 with a byte-order mark, which Windows PowerShell writes.
  return parseJsonc(bytes.toString(bytes[0] === 0xff ? 'utf16le' : 'utf8'), { strict: true });
}

/** It also ignores all of a file for one value of the wrong type, unless the file is managed. */
function readSettingsFile(source: SettingsFile): ParsedJson {
  const { value, fault } = parseSettingsFile(source);
  if (fault !== undefined || source.level === 'managed') return { value, fault };
  const issue = v.safeParse(Types, value ?? {}).issues?.[0];
  return { value, fault: issue && `In it, ${describeIssue(issue)}` };
}
