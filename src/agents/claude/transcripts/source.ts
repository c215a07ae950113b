import path from 'node:path';
import { messageOf } from '../../../base/errors';
import { listFolder, stat } from '../../../base/files';
import type { Project } from '../../../project/project';
import { readLines, stringOf, type JsonObject } from '../../records';
import { SUBAGENT, type FoundSession, type SessionSource } from '../../session';
import { readEvents } from './events';
import { transcriptFolders, type TranscriptFolder } from './folders';
import { parseRecord } from './records';

const SUBAGENT_FILE = /^agent-.*\.jsonl$/;

export const transcripts: SessionSource = { list: project => Promise.resolve(list(project)), read: readEvents, files };

function files(project: Project): string[] {
  const filesIn = (dir: string): string[] => listFolder(dir).map(({ name }) => path.join(dir, name));
  // Subagents keep memory too, and are often the ones that are sent to read the web.
  return transcriptFolders(project)
    .flatMap(({ dir }) => filesIn(dir))
    .flatMap(file => (file.endsWith('.jsonl') ? file : filesIn(path.join(file, 'subagents'))))
    .filter(file => file.endsWith('.jsonl'));
}

function list(project: Project): FoundSession[] {
  return transcriptFolders(project).flatMap(folder =>
    listFolder(folder.dir).flatMap(({ name }) => {
      const session = name.endsWith('.jsonl') ? describe(folder, name) : undefined;
      return session ? [session, ...subagentsOf(session)] : [];
    }),
  );
}

/** Gives nothing for the session of a neighbour whose folder merely has a name like ours. */
function describe(folder: TranscriptFolder, name: string): FoundSession | undefined {
  const session = sessionAt(path.join(folder.dir, name));
  if (!session) return undefined;
  let first: JsonObject;
  try {
    first = firstPlacedRecord(session.file);
  } catch (error) {
    return folder.exact ? { ...session, excluded: `could not be read (${messageOf(error)})` } : undefined;
  }
  const cwd = stringOf(first.cwd);
  if (folder.owns(cwd)) return { ...session, cwd, excluded: whyIndirect(name, first) };
  return folder.exact ? { ...session, cwd, excluded: `belongs to another project (${cwd ?? name})` } : undefined;
}

export function sessionAt(file: string): FoundSession | undefined {
  const stats = stat(file);
  if (!stats?.isFile()) return undefined;
  const id = path.basename(file, '.jsonl');
  return { id, file, revision: String(stats.size), modifiedMs: stats.mtimeMs };
}

function subagentsOf({ file, id }: FoundSession): FoundSession[] {
  const dir = path.join(path.dirname(file), id, 'subagents');
  return listFolder(dir)
    .flatMap(({ name }) => (SUBAGENT_FILE.test(name) ? (sessionAt(path.join(dir, name)) ?? []) : []))
    .map(session => ({ ...session, excluded: SUBAGENT }));
}

function firstPlacedRecord(file: string): JsonObject {
  for (const line of readLines(file)) {
    const record = line.includes('"cwd"') ? parseRecord(line) : {};
    if (typeof record.cwd === 'string') return record;
  }
  return {};
}

function whyIndirect(name: string, first: JsonObject): string | undefined {
  if (SUBAGENT_FILE.test(name) || first.isSidechain === true) return SUBAGENT;
  // Older clients name no entry point, and their sessions are taken for a person's.
  const entrypoint = stringOf(first.entrypoint) ?? '';
  return entrypoint.startsWith('sdk-') ? `a headless run (${entrypoint})` : undefined;
}
