/** Past sessions: listing them, showing one, and putting a question to the one that is most likely to know. */
import { MAIN_AGENT } from '../agents';
import type { Session } from '../agents/session';
import { compareText } from '../base/collections';
import { dayOf } from '../base/dates';
import { NightjarError } from '../base/errors';
import { readWitnesses } from '../hooks/records/witnesses';
import { askSession, claude } from '../models/claude';
import type { Project } from '../project/project';
import { readHistory, type Manifest } from '../reflect/history';
import { requireConsent, type Confirm } from '../requests/consent';
import type { Scope } from '../reflect/scope';
import { rankerFor } from '../search/rank';
import { renderTranscript } from '../transcripts/render';
import { completeId, listSessions } from '../transcripts/sessions';
import { waitForModel, type Caller } from './caller';

export interface PastSession {
  session: string;
  /** The day that it ended, and so the day that its answer speaks for. */
  date: string;
  opening: string;
  /** The agent has deleted its transcript. */
  gone: boolean;
}

export interface SessionAnswer {
  /** Best first. */
  candidates: PastSession[];
  /** The first of them that still has a transcript, with its reply. */
  answer?: PastSession & { text: string };
}

export interface AskOptions {
  /** The start of an id, in place of the best match. */
  session?: string;
  /** Only says who would be asked. */
  dryRun?: boolean;
}

const MOST_CANDIDATES = 5;
/** Of the question's words, the share that a session must have had. */
const LEAST_COVERAGE = 1 / 3;
/** Next to the best match, a session that scores less than this is no stand-in. */
const LEAST_SHARE_OF_BEST = 0.5;
const BRIEF =
  'Someone has come back to this conversation with a question. You have no tools. Answer from what was said and done ' +
  'above, and say so if that does not tell.';

/** The sessions that the next dream would read, and why not the others. With `model`, those that no model has read. */
export async function sessionsDue(
  project: Project,
  { since, day, model }: Scope & { model?: boolean },
): Promise<Manifest> {
  return (await readHistory(project, { lane: model ? 'model' : 'local', since, day })).manifest;
}

export { renderTranscript };

export async function askPastSession(
  this: Caller,
  project: Project,
  question: string,
  options: AskOptions,
  confirm: Confirm,
): Promise<SessionAnswer> {
  const { surroundings } = project;
  const sessions = await listSessions(project, [MAIN_AGENT]);
  const candidates =
    options.session === undefined ? bestFor(project, question, sessions) : [named(project, options.session, sessions)];
  const chosen = candidates.find(({ gone }) => !gone);
  if (!chosen || options.dryRun) return { candidates };

  const { session } = chosen;
  const text = await waitForModel(this, async signal => {
    const destination = await claude.open(surroundings, {}).destination(signal);
    const lines = [`The whole of session ${session} as it stands, with nothing masked, and your question.`];
    await requireConsent(project, { destination: `${destination}, to question a past session`, lines }, confirm);
    const cwd = sessions.find(({ id }) => id === session)?.cwd ?? project.folder;
    return askSession(surroundings, { session, cwd, question: `${BRIEF}\n\n${question}`, signal });
  });
  return { candidates, answer: { ...chosen, text } };
}

function bestFor(project: Project, question: string, sessions: readonly Session[]): PastSession[] {
  const witnesses = readWitnesses(project).sort((a, b) => compareText(b.ended, a.ended));
  if (witnesses.length === 0) {
    throw new NightjarError(
      'No session has been logged. Run `nightjar hooks install witness`, or name one with --session.',
    );
  }
  const items = witnesses.map(each => ({
    ...each,
    text: `${each.opening} ${each.topics.join(' ')}`,
    context: each.edited.join(' '),
  }));
  const ranked = rankerFor(items)(question).filter(({ coverage }) => coverage >= LEAST_COVERAGE);
  return ranked
    .filter(({ score }) => score >= (ranked[0]?.score ?? 0) * LEAST_SHARE_OF_BEST)
    .slice(0, MOST_CANDIDATES)
    .map(({ item: { session, ended, opening } }) => ({
      session,
      date: dayOf(ended),
      opening,
      gone: !sessions.some(({ id }) => id === session),
    }));
}

function named(project: Project, start: string, sessions: readonly Session[]): PastSession {
  const witnesses = readWitnesses(project);
  const id = completeId([...sessions.map(each => each.id), ...witnesses.map(each => each.session)], start);
  if (id === undefined) throw new NightjarError(`There is no session ${start}. \`nightjar sessions\` lists them.`);
  const [session, witness] = [sessions.find(each => each.id === id), witnesses.find(each => each.session === id)];
  const date = dayOf(witness?.ended ?? session?.modifiedMs ?? 0);
  return { session: id, date, opening: witness?.opening ?? '', gone: !session };
}
