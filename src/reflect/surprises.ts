/** A test run that went against the agent's bet shows that it was missing something. Only a person can say what. */
import * as v from 'valibot';
import { groupBy } from '../base/collections';
import { dayOf } from '../base/dates';
import { excerpt, plural } from '../base/text';
import type { Project } from '../project/project';
import { readStored, writeStored, type StoredFile } from '../project/stored';
import { calibrationOf, isSurprise, settledBets, type SettledBet } from '../state/bets';
import type { Candidate } from './candidate';
import type { DueSession } from './history';

/** The times of the bets that a dream has seen. */
const SEEN: StoredFile<string[]> = {
  name: 'dreamed-bets.json',
  version: 1,
  schema: v.array(v.string()),
  empty: () => [],
};
const MOST_QUESTIONS = 2;
const VERBS = { green: ['pass', 'failed'], red: ['fail', 'passed'] } as const;

export function surprisesIn(project: Project, due: readonly DueSession[]): Candidate[] {
  const bets = settledBets(project);
  const seen = new Set(readStored(project, SEEN));
  // An agent that says red to be safe is not surprised by green.
  const { defensive } = calibrationOf(bets);
  const surprises = bets.filter(
    bet => isSurprise(bet) && isIn(due, bet) && !seen.has(bet.at) && !(defensive && bet.predicted === 'red'),
  );
  return [...groupBy(surprises.toReversed(), ({ predicted, result }) => `${predicted} ${result.run}`).values()]
    .sort((a, b) => b.length - a.length)
    .slice(0, MOST_QUESTIONS)
    .map(propose);
}

export function markSurprisesDreamed(project: Project, dreamed: readonly DueSession[]): void {
  const seen = new Set(readStored(project, SEEN));
  const now = settledBets(project).filter(bet => isSurprise(bet) && (seen.has(bet.at) || isIn(dreamed, bet)));
  const times = now.map(({ at }) => at);
  if (times.length > 0) writeStored(project, SEEN, times);
}

function isIn(sessions: readonly DueSession[], { result }: SettledBet): boolean {
  return sessions.some(({ session }) => session.id === result.session);
}

function propose(same: [SettledBet, ...SettledBet[]]): Candidate {
  const [{ at, predicted, why, result }] = same;
  const [expected, happened] = VERBS[predicted];
  const question = `What should the agent know about \`${excerpt(result.run, 60)}\`?`;
  const again = same.length > 1 ? ` That happened ${plural(same.length, 'time')}.` : '';
  return {
    kind: 'surprise',
    by: 'finder',
    title: question,
    why: `On ${dayOf(at)} it bet that this would ${expected}${why ? ` ("${why}")` : ''}, and it ${happened}.${again}`,
    quotes: [{ text: result.command, session: result.session }],
    action: { op: 'question', question },
  };
}
