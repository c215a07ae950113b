/** What a guard or a hook would have done to past tool calls. The calls are never executed. */
import { toolsFor } from '../agents/claude/tools';
import { isInside } from '../base/paths';
import { maskSecrets } from '../base/secrets';
import { excerpt, plural } from '../base/text';
import type { Evidence } from '../edits/draft';
import type { Project } from '../project/project';
import { conductOf, type PastCall } from '../transcripts/conduct';
import { listSessions, mainAgentSessions } from '../transcripts/sessions';
import type { Session } from '../agents/session';
import { GUARDED_ACTIONS } from './call';
import type { Guard } from './guard';
import { applies, filesEditedBy } from './match';

export interface Replay {
  /** The successful sessions, and the calls that worked in them. */
  sessions: number;
  calls: number;
  /** How many of those it would have stopped. */
  blockedSessions: number;
  blockedCalls: number;
  /** Calls of any session that it would have stopped and that the person refused anyway. */
  refusedCalls: number;
  examples: Evidence[];
  /** It would have got in the way too often to be trusted without a second look. */
  heldBack: boolean;
}

/** Whether it would stop the call. */
export type Judge = (call: PastCall, session: Session) => boolean | Promise<boolean>;

interface ReplayOptions {
  /** How many of the latest sessions to read. */
  last?: number;
  /** Other calls are left out of every count. */
  covers: (call: PastCall) => boolean;
  /** The judge needs no more of a call than its command or its file. */
  outline?: boolean;
}

const LAST_SESSIONS = 100;
/** One session is not a habit: it may be the very one in which the person complained. */
const THRESHOLD = { sessions: 2, share: 0.1 };
const MOST_EXAMPLES = 5;
const LONGEST_EXAMPLE = 200;

export async function replay(project: Project, judge: Judge, options: ReplayOptions): Promise<Replay> {
  const { last = LAST_SESSIONS, covers, outline } = options;
  const latest = mainAgentSessions(await listSessions(project)).sort((a, b) => b.modifiedMs - a.modifiedMs);
  // A call that forks share counts once.
  const seen = new Set<string>();
  const figures = { sessions: 0, calls: 0, blockedSessions: 0, blockedCalls: 0, refusedCalls: 0 };
  const firsts: Evidence[] = [];
  const others: Evidence[] = [];
  for (const session of latest.slice(0, last)) {
    const { calls: all, succeeded } = await conductOf(session, { outline });
    const calls = all.filter(call => covers(call) && !seen.has(call.callId));
    for (const { callId } of all) seen.add(callId);
    const worked = succeeded ? calls.filter(({ outcome }) => outcome === 'ok') : [];
    const blocked: PastCall[] = [];
    for (const call of worked) if (await judge(call, session)) blocked.push(call);
    for (const call of calls) if (call.outcome === 'rejected' && (await judge(call, session))) figures.refusedCalls++;
    figures.sessions += Number(worked.length > 0);
    figures.calls += worked.length;
    figures.blockedSessions += Number(blocked.length > 0);
    figures.blockedCalls += blocked.length;
    for (const [index, call] of blocked.slice(0, MOST_EXAMPLES).entries()) {
      if (firsts.length < MOST_EXAMPLES) (index === 0 ? firsts : others).push(await exampleOf(call, session));
    }
  }
  const { sessions, blockedSessions } = figures;
  const heldBack = blockedSessions >= THRESHOLD.sessions && blockedSessions > sessions * THRESHOLD.share;
  return { ...figures, examples: [...firsts, ...others].slice(0, MOST_EXAMPLES), heldBack };
}

/** One set of figures for all the guards: a call counts if any of them applies. */
export function replayGuards(project: Project, guards: readonly Guard[]): Promise<Replay> {
  const judge: Judge = (call, { cwd }) => {
    // A session may have run in a worktree that is gone by now.
    const isElsewhere = cwd !== undefined && !isInside(project.root, cwd);
    const checkouts = [project.checkout, project.root, ...(isElsewhere ? [cwd] : [])];
    return guards.some(guard => applies(guard, { ...call, cwd }, checkouts));
  };
  // The hook never sees the tool of a plug-in, even one that edits files.
  const seenByHook = toolsFor(GUARDED_ACTIONS);
  const covers = (call: PastCall): boolean =>
    seenByHook.includes(call.tool) &&
    guards.some(({ on }) =>
      on === 'edit' ? filesEditedBy({ ...call, cwd: project.checkout }).length > 0 : call.command !== undefined,
    );
  return replay(project, judge, { outline: true, covers });
}

export function describeReplay({ sessions, calls, blockedSessions, blockedCalls, refusedCalls }: Replay): string {
  const refused = refusedCalls > 0 ? ` It would have caught ${plural(refusedCalls, 'call')} that you refused.` : '';
  if (sessions === 0) return `There is no successful session to replay it against.${refused}`;
  const all = `${plural(calls, 'call')} in ${plural(sessions, 'successful session')}`;
  const stopped = blockedCalls === 0 ? 'none' : `${blockedCalls}, in ${plural(blockedSessions, 'session')}`;
  return `Replayed against ${all}, it would have stopped ${stopped}.${refused}`;
}

async function exampleOf(call: PastCall, { id, file }: Session): Promise<Evidence> {
  const text =
    call.command ?? `${call.tool} ${(call.action === 'edit' ? call.file : undefined) ?? JSON.stringify(call.input)}`;
  return { quote: excerpt(await maskSecrets(text), LONGEST_EXAMPLE), session: id, file, line: call.line };
}
