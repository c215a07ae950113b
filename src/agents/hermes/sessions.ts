import path from 'node:path';
import { messageOf } from '../../base/errors';
import { isFile, stat } from '../../base/files';
import { isInProject } from '../ownership';
import { hermesHomes } from './homes';
import type { Project } from '../../project/project';
import { checkoutsOf } from '../../project/worktrees';
import { fieldsOf, parseJson, stringOf, type JsonObject } from '../records';
import { SUBAGENT, type FoundSession, type SessionEvent, type SessionSource } from '../session';
import { eventsOf } from './events';
import { queryCopy } from './private-copy';

/** New sources are left out until it is known that a person is behind them. */
const DIRECT_SOURCES = new Set([
  ...['cli', 'tui', 'desktop', 'acp'],
  ...['telegram', 'discord', 'slack', 'whatsapp', 'signal', 'matrix', 'mattermost', 'email', 'sms'],
]);

const SESSIONS = `
  SELECT sessions.*, last_id, last_time FROM sessions LEFT JOIN (
    SELECT session_id, max(id) AS last_id, max(timestamp) AS last_time FROM messages GROUP BY session_id
  ) ON session_id = sessions.id`;
/** As bytes, since content may hold a NUL, where text would end. */
const MESSAGES = 'SELECT *, CAST(content AS BLOB) AS bytes FROM messages WHERE session_id = ? ORDER BY id';

export const sessions: SessionSource = {
  list,
  read,
  lessonFile: ({ file }) => path.join(path.dirname(file), 'memories', 'MEMORY.md'),
};

async function list(project: Project): Promise<FoundSession[]> {
  const databases = hermesHomes(project.surroundings).map(({ dir }) => path.join(dir, 'state.db'));
  return (await Promise.all(databases.filter(isFile).map(file => sessionsIn(project, file)))).flat();
}

async function sessionsIn(project: Project, file: string): Promise<FoundSession[]> {
  let rows: JsonObject[];
  try {
    rows = await queryCopy(file, { latest: true }, database => database.all(SESSIONS));
  } catch (error) {
    const excluded = `could not be read (${messageOf(error)})`;
    return [{ id: file, file, revision: '', modifiedMs: stat(file)?.mtimeMs ?? 0, excluded }];
  }
  const checkouts = checkoutsOf(project);
  return rows.flatMap(row => {
    const cwd = stringOf(row.cwd) || stringOf(row.git_repo_root) || undefined;
    // A chat has no folder. Like Hermes's memory, it belongs to every project.
    if (cwd !== undefined && !isInProject(project, checkouts, cwd)) return [];
    const modifiedMs = Math.ceil(Number(row.last_time ?? row.started_at) * 1000);
    const revision = String(Number(row.last_id));
    return { id: String(row.id), file, revision, modifiedMs, cwd, excluded: whyIndirect(row) };
  });
}

function whyIndirect(row: JsonObject): string | undefined {
  const source = String(row.source);
  if (source === 'subagent' || fieldsOf(parseJson(row.model_config))._delegate_from) return SUBAGENT;
  if (!DIRECT_SOURCES.has(source)) return `not known to be a person's session (${source})`;
  return row.chat_type === 'group' || row.chat_type === 'channel' ? 'a chat with several people' : undefined;
}

async function* read({ file, id }: FoundSession): AsyncIterable<SessionEvent> {
  const rows = await queryCopy(file, { latest: false }, database => database.all(MESSAGES, id));
  yield* eventsOf(rows);
}
