/** The half of a dream that replays sessions: history, then candidates, then the gate. */
import { uniqueBy } from '../base/collections';
import type { Snapshot } from '../snapshot/snapshot';
import type { Draft } from '../edits/draft';
import type { ModelUsage } from '../requests/reader';
import { desirePaths } from './desire-paths';
import { vetGuards } from './guards';
import type { Candidate, Dropped } from './candidate';
import { FINDERS } from './finders';
import { gate, MOST_PROPOSALS } from './gate/gate';
import { markDreamed, readHistory, type DueSession, type History, type Manifest } from './history';
import { groupDirectives, occurrencesIn } from './directive-groups';
import type { Scope } from './scope';
import { markSurprisesDreamed, surprisesIn } from './surprises';

/** What a model made of the sessions. A failure is reported here and never thrown. */
export interface ModelPass {
  candidates: Candidate[];
  /** The turns that it was sent and has answered for. */
  done: DueSession[];
  skipped: { id: string; why: string }[];
  dropped: Dropped[];
  usage?: ModelUsage;
  failure?: string;
  /** Records the pairs that it has judged, except those whose candidates the gate postponed. */
  markDone?: (postponed: readonly Candidate[]) => void;
}

export type AskModel = (snapshot: Snapshot, due: readonly DueSession[]) => Promise<ModelPass>;

export interface ReflectOptions extends Scope {
  askModel?: AskModel;
  signal?: AbortSignal;
}

interface SessionAccount {
  read: string[];
  skipped: { id: string; why: string }[];
}

export interface Reflection extends Pick<ModelPass, 'dropped' | 'usage' | 'failure'> {
  drafts: Draft[];
  sessions: SessionAccount;
  manifests: Manifest[];
  /** Records the sessions as dreamed over. Call it once the proposals and the report are safe. */
  markDone: () => void;
}

export async function reflect(snapshot: Snapshot, options: ReflectOptions = {}): Promise<Reflection> {
  const { project } = snapshot;
  const { askModel, since, day, signal } = options;
  const local = await readHistory(project, { lane: 'local', since, day, signal });
  const forModel = askModel && (await readHistory(project, { lane: 'model', since, day, signal }));
  const pass = forModel && (await askModel(snapshot, forModel.due));

  const turns = uniqueBy([...local.turns, ...(forModel?.turns ?? [])], ({ uuid }) => uuid).sort(
    (a, b) => a.time - b.time,
  );
  // The finders skip turns that they have seen, even where the model has not.
  const localTurns = new Set(local.turns);
  const inputTurns = turns.map(turn => (localTurns.has(turn) ? turn : { ...turn, fresh: false }));
  const occurrences = occurrencesIn(inputTurns);
  const input = { snapshot, turns: inputTurns, groups: groupDirectives(snapshot, occurrences) };
  const candidates = [
    ...FINDERS.flatMap(finder => finder(input)),
    ...surprisesIn(project, local.due),
    ...(pass?.candidates ?? []),
  ];
  const sessions = local.scans.map(({ session }) => session);
  const { drafts, dropped, postponed } = await gate(candidates, { snapshot, sessions, turns, occurrences });

  const deferred = new Set(
    postponed.flatMap(({ quotes }) => quotes.flatMap(quote => ('session' in quote ? quote.session : []))),
  );
  const settled = (due: DueSession[]): DueSession[] => due.filter(({ session }) => !deferred.has(session.id));
  const paths = await desirePaths(snapshot, local);
  return {
    drafts: [...(await vetGuards(project, drafts)), ...paths].slice(0, MOST_PROPOSALS),
    dropped: [...dropped, ...(pass?.dropped ?? [])],
    sessions: forModel && pass ? accountWithModel(local, forModel, pass) : accountOf(local.manifest),
    manifests: forModel ? [local.manifest, forModel.manifest] : [local.manifest],
    usage: pass?.usage,
    failure: pass?.failure,
    markDone: () => {
      markDreamed(project, local, settled(local.due));
      markSurprisesDreamed(project, settled(local.due));
      if (forModel && pass) markDreamed(project, forModel, settled(pass.done));
      pass?.markDone?.(postponed);
    },
  };
}

function accountOf({ sessions }: Manifest): SessionAccount {
  return {
    read: sessions.filter(({ status }) => status === 'read').map(({ id }) => id),
    skipped: sessions.flatMap(entry => (entry.status === 'skipped' ? { id: entry.id, why: entry.why } : [])),
  };
}

/** A session that was due for the model counts as read only if the model has read it. */
function accountWithModel(
  local: History,
  { manifest }: History,
  { done, skipped, failure }: ModelPass,
): SessionAccount {
  const answered = new Set(done.map(({ session }) => session.id));
  const readLocally = new Set(accountOf(local.manifest).read);
  const sessions = manifest.sessions.map(entry => {
    if (answered.has(entry.id)) return entry;
    if (entry.status === 'skipped')
      return readLocally.has(entry.id) ? { ...entry, status: 'read' as const, turns: 0 } : entry;
    const why = skipped.find(({ id }) => id === entry.id)?.why ?? failure ?? 'not sent to the model';
    return { ...entry, status: 'skipped' as const, why };
  });
  return accountOf({ ...manifest, sessions });
}
