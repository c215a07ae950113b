/** One status file for each subagent, in Nightjar's state, which all worktrees of a project share. */
import path from 'node:path';
import { compareText } from '../../base/collections';
import { DAY_MS } from '../../base/dates';
import { NightjarError } from '../../base/errors';
import { listFolder } from '../../base/files';
import type { Site } from '../../project/project';
import { appendRecord, readRecords, sweep, type RecordFile } from '../../project/records';

export interface Member {
  /** The agent's id for the subagent. */
  id: string;
  /** Such as `general-purpose`. */
  type: string;
  session: string;
  checkout: string;
  state: 'working' | 'stopped';
  /** In its own words: one line, with secrets masked. */
  status?: string;
  updated: string;
  /** Nothing has been heard of it for a day. */
  stale: boolean;
}

type Update = Partial<Omit<Member, 'id' | 'stale'>>;

const FOLDER = 'hooks/colony';
const KEPT_DAYS = 7;
const ID = /^[\w@-][\w@.-]{0,99}$/;

export function colonyDir({ stateDir }: Site): string {
  return path.join(stateDir, FOLDER);
}

export function updateMember(site: Site, id: string, update: Update): void {
  appendRecord(site, fileOf(id), { ...update, updated: site.surroundings.now().toISOString() });
}

export function readMember(site: Site, id: string): Member | undefined {
  const blank: Omit<Member, 'stale'> = { id, type: '', session: '', checkout: '', state: 'working', updated: '' };
  const member = readRecords(site, fileOf(id)).reduce<typeof blank>((all, update) => ({ ...all, ...update }), blank);
  if (member.updated === '') return undefined;
  return { ...member, stale: site.surroundings.now().getTime() - Date.parse(member.updated) > DAY_MS };
}

/** The latest news first. */
export function listColony(site: Site): Member[] {
  return listFolder(colonyDir(site))
    .map(({ name }) => path.basename(name, '.jsonl'))
    .flatMap(id => (ID.test(id) ? (readMember(site, id) ?? []) : []))
    .sort((a, b) => compareText(b.updated, a.updated));
}

export function sweepColony(site: Site): void {
  sweep(site, FOLDER, KEPT_DAYS);
}

function fileOf(id: string): RecordFile<Update> {
  if (!ID.test(id)) throw new NightjarError(`"${id}" is not the id of a subagent.`);
  return { name: `${FOLDER}/${id}.jsonl`, version: 1 };
}
