import picomatch from 'picomatch';
import { compareText } from '../base/collections';
import { NightjarError } from '../base/errors';
import { GLOB_LIMITS, GLOB_OPTIONS, isWithinGlobLimits } from '../base/globs';
import { contentId } from '../base/hash';
import { unobserved } from '../base/observer';
import { relativePosix } from '../base/paths';
import { excerpt } from '../base/text';
import { loadMemory } from '../memory/load';
import type { Memory } from '../memory/types';
import { CONFIG_FILE } from '../project/config';
import type { Project } from '../project/project';
import { requestRepo } from '../repo/repo';
import { recordOutsideChanges } from '../state/seen';
import { dismissedKeys } from './dismissals';
import { ignoredSettings } from './ignored-settings';
import type { Claim, Finding, Rule } from './rule';
import { RULES } from './rules';
import { gatherSnapshot, noteAt, type Snapshot } from './snapshot';

export interface CheckResult {
  snapshot: Snapshot;
  /** In the order of stores, notes and lines, without those that are ignored or dismissed. Secrets are masked. */
  findings: Finding[];
}

/** `isInHistory` is false if the memory as it is now could not be recorded. */
export async function checkProject(project: Project, known?: Memory): Promise<CheckResult & { isInHistory: boolean }> {
  const request = await requestRepo(project);
  const loaded = known ?? loadMemory(project);
  const memory = { ...loaded, remarks: [...loaded.remarks, ...ignoredSettings(project)] };
  const snapshot = await gatherSnapshot(project, withHistoryKept(project, memory), request);
  return { snapshot, findings: snapshot.secrets.conceal(runRules(snapshot)), isInHistory: snapshot.memory === memory };
}

/** Every check brings the history up to date, but a state folder that cannot be written must not stop it. */
function withHistoryKept(project: Project, memory: Memory): Memory {
  try {
    unobserved(() => recordOutsideChanges(project, memory));
    return memory;
  } catch (error) {
    if (!(error instanceof NightjarError)) throw error;
    return { ...memory, remarks: [...memory.remarks, `History was not recorded. ${error.message}`] };
  }
}

function runRules(snapshot: Snapshot): Finding[] {
  const { project, notes } = snapshot;
  const dismissed = dismissedKeys(project);
  const isIgnored = ignoreTest(snapshot);
  const order = new Map([...notes.keys()].map((file, index) => [file, index]));
  const position = ({ file }: Finding): number => order.get(file) ?? order.size;
  return RULES.filter(rule => project.config.rules[rule.id] !== 'off')
    .flatMap(rule => rule.check(snapshot).map(claim => toFinding(snapshot, rule, claim)))
    .filter(finding => !dismissed.has(finding.key) && !isIgnored(finding.file))
    .sort((a, b) => position(a) - position(b) || a.line - b.line || a.column - b.column || compareText(a.rule, b.rule));
}

function toFinding(snapshot: Snapshot, rule: Rule, claim: Claim): Finding {
  const found = snapshot.notes.get(claim.file);
  // A claim that the rule itself doubts is not raised by the project's grade.
  const isDoubted = claim.severity !== undefined && claim.severity !== rule.severity;
  const grade = snapshot.project.config.rules[rule.id];
  const severity =
    grade === undefined || grade === 'off' || (isDoubted && grade !== 'hint')
      ? (claim.severity ?? rule.severity)
      : grade;

  const name = found ? [found.store.agent, relativePosix(found.store.dir, claim.file)] : claim.file;
  const subject = rule.aboutWholeFile ? [] : [claim.text, found?.note.lines[claim.line - 1]?.trim()];
  const related = (claim.related ?? []).map(({ file, line, endLine }) => ({ file, line, endLine }));
  const { file, line, endLine, column, text, message, replacement, evidence = [] } = claim;
  const key = contentId(rule.id, name, ...subject);
  return { rule: rule.id, severity, file, line, endLine, column, text, message, replacement, related, evidence, key };
}

/** A glob may be relative to the project or to the note's store. */
function ignoreTest(snapshot: Snapshot): (file: string) => boolean {
  const { config, checkout } = snapshot.project;
  if (config.ignore.length === 0) return () => false;
  const wild = config.ignore.find(glob => !isWithinGlobLimits(glob));
  if (wild !== undefined) {
    throw new NightjarError(`${CONFIG_FILE}: ignore: "${excerpt(wild)}" is past the limit of ${GLOB_LIMITS}.`);
  }
  const globs = config.ignore.map(glob =>
    glob
      .normalize('NFC')
      .replaceAll('\\', '/')
      .replace(/(?<=.)\/$/, ''),
  );
  const matcher = picomatch([...globs, ...globs.map(glob => `${glob}/**`)], GLOB_OPTIONS);
  const matches = (name: string): boolean => matcher(name.normalize('NFC'));
  return file =>
    matches(relativePosix(checkout, file)) ||
    (snapshot.notes.has(file) && matches(relativePosix(noteAt(snapshot, { file }).store.dir, file)));
}
