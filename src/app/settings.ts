/** The editor keeps model and schedule in the file that the command line reads, so the two always agree. */
import fs from 'node:fs';
import path from 'node:path';
import { applyEdits, modify } from 'jsonc-parser';
import writeFileAtomic from 'write-file-atomic';
import { isFile, readText } from '../base/files';
import { retryWhileHeld } from '../base/held';
import { ignoredSettings } from '../checks/ignored-settings';
import { OWN_BACK_ENDS } from '../models';
import { claudeProgram } from '../models/claude-process';
import { nightjarHome, type Project } from '../project/project';
import { withLock } from '../state/lock';
import { readSettings, settingsFile, type Settings } from '../state/user-settings';

export type ModelChoice = Pick<Settings['model'], 'backEnd' | 'name'>;

const BLANK = '{\n  "model": {},\n  "schedule": {}\n}\n';

export function showSettings({
  surroundings,
}: Project): Settings & { hasClaude: boolean; keyInEnvironment: boolean; backEnds: typeof OWN_BACK_ENDS } {
  return {
    ...readSettings(surroundings),
    hasClaude: claudeProgram(surroundings) !== undefined,
    keyInEnvironment: Boolean(surroundings.env.ANTHROPIC_API_KEY),
    backEnds: OWN_BACK_ENDS,
  };
}

/** Returns its path. */
export function ensureSettingsFile({ surroundings }: Project): string {
  const file = settingsFile(surroundings);
  fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  if (!isFile(file)) fs.writeFileSync(file, BLANK, { flag: 'wx' });
  return file;
}

export function chooseModel(project: Project, choice: ModelChoice): void {
  // All projects share the file, so the lock is that of Nightjar's whole folder.
  withLock({ ...project, stateDir: nightjarHome(project.surroundings) }, () => writeChoice(project, choice));
}

/** Comments and the other settings stay. A name belongs to one back end, so it goes when that changes. */
function writeChoice(project: Project, { backEnd, name }: ModelChoice): void {
  const { model } = readSettings(project.surroundings);
  const wanted = { backEnd, name: name ?? (backEnd === model.backEnd ? model.name : undefined) };
  const file = ensureSettingsFile(project);
  const options = { formattingOptions: { insertSpaces: true, tabSize: 2 } };
  const text = (['backEnd', 'name'] as const)
    .filter(key => wanted[key] !== model[key])
    .reduce(
      (sofar, key) => applyEdits(sofar, modify(sofar, ['model', key], wanted[key], options)),
      readText(file) ?? '',
    );
  retryWhileHeld(() => writeFileAtomic.sync(file, text));
}

export { ignoredSettings };
