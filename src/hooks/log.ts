/** What the hooks said, blocked and failed at. One file a day, so that old ones can go without a rewrite. */
import path from 'node:path';
import { listFolder } from '../base/files';
import type { Site } from '../project/project';
import { appendRecord, readRecords, sweep, type RecordFile } from '../project/records';

export interface LogEntry {
  at: string;
  outcome: 'said' | 'blocked' | 'failed';
  /** Absent where the call failed before any feature ran. */
  hook?: string;
  event?: string;
  session?: string;
  /** What the agent was told, or the cause of the failure. */
  text: string;
}

const FOLDER = 'hooks/log';
const KEPT_DAYS = 14;

const logFile = (name: string): RecordFile<LogEntry> => ({ name: `${FOLDER}/${name}`, version: 1 });

export function log(site: Site, entry: Omit<LogEntry, 'at'>): void {
  const at = site.surroundings.now().toISOString();
  try {
    appendRecord(site, logFile(`${at.slice(0, 10)}.jsonl`), { at, ...entry });
  } catch {
    // A full disk must not cost the agent a guard's refusal. The agent's debug output shows standard error.
    if (entry.outcome === 'failed') process.stderr.write(`nightjar: ${entry.text}\n`);
  }
}

/** Oldest first. */
export function readHookLog(site: Site): LogEntry[] {
  return listFolder(hookLogDir(site)).flatMap(({ name }) => readRecords(site, logFile(name)));
}

export function hookLogDir({ stateDir }: Site): string {
  return path.join(stateDir, FOLDER);
}

export function sweepLog(site: Site): void {
  sweep(site, FOLDER, KEPT_DAYS);
}
