/** Reading the queue, and what accepting a proposal with some answer would do. Nothing here writes. */
import { isCalendarDay } from '../base/dates';
import { NightjarError } from '../base/errors';
import type { Edit } from '../edits/edit';
import type { FileTexts, FileWeaves } from '../edits/weaves';
import type { Project } from '../project/project';
import { readStored } from '../project/stored';
import { asLapsed, describe, PLACEHOLDERS, type Proposal } from '../state/proposal';
import { obstacleOf, openProposals, QUEUE, readQueue, type Queue, type Queued } from '../state/queue';
import { lapsedAmong } from './lapsed';

const SHORTEST_PREFIX = 4;

/** The id of a question's choice, or the text that it asks for. */
export interface Answer {
  choice?: string;
  text?: string;
}

/** The open proposals, worst harm first. Outdated ones are among them, and say why. */
export function listProposals(project: Project, ids?: readonly string[], lapsed?: ReadonlySet<string>): Proposal[] {
  const { queue, weaves } = readQueue(project);
  const listed = ids?.map(id => findOpen(queue, id)) ?? openProposals(queue);
  return listed
    .map(queued => describe(project, weaves, queued))
    .map(each => (lapsed?.has(each.id) ? asLapsed(each) : each));
}

/** Of the open proposals, or of those with these ids, the ones whose evidence a fresh check no longer finds. */
export function lapsedNow(project: Project, ids?: readonly string[]): Promise<Set<string>> {
  const queue = readStored(project, QUEUE);
  const meant = openProposals(queue).filter(({ id }) => ids?.some(given => isSameId(id, given)) ?? true);
  return lapsedAmong(project, queue, meant);
}

/** How many proposals will join the review once one that overlaps them is decided. */
export function countWaiting(project: Project): number {
  return readStored(project, QUEUE).proposals.filter(({ waits }) => waits).length;
}

/** Whole texts before and after accepting. A question that is given no answer shows a placeholder, or nothing. */
export function previewProposal(project: Project, id: string, answer: Answer = {}): FileTexts[] {
  const { queue, weaves } = readQueue(project);
  const queued = findOpen(queue, id);
  const obstacle = obstacleOf(weaves, queued);
  if (obstacle !== undefined) throw new NightjarError(`This proposal is outdated: ${obstacle}`);
  if (answer.choice !== undefined || answer.text !== undefined)
    return weaves.preview(chosenEdits(weaves, queued, answer));
  const { typed, edits } = queued;
  return weaves.preview(typed ? weaves.answer(typed.edits, PLACEHOLDERS[typed.format]) : edits);
}

export function findOpen(queue: Queue, id: string): Queued {
  const found = findById(openProposals(queue), id);
  if (!found) throw new NightjarError(`No open proposal has the id ${id}. ${whyNotOpen(queue, id)}`);
  return found;
}

function whyNotOpen({ proposals, accepted, rejected }: Queue, id: string): string {
  const isMeant = (queued?: Queued): boolean => isSameId(queued?.id, id);
  if (id.length < SHORTEST_PREFIX) return `Give at least ${SHORTEST_PREFIX} of its characters.`;
  if (proposals.some(isMeant)) return 'It waits until another on the same lines is decided.';
  if (accepted.some(({ reopens }) => isMeant(reopens))) return 'It has been accepted.';
  if (rejected.some(isMeant)) return `It has been rejected; \`nightjar undo ${id}\` reopens it.`;
  return '`nightjar proposals` lists them.';
}

/** An id may be shortened, as in git. */
export function findById<T extends { id: string }>(items: readonly T[], id: string): T | undefined {
  const matches = items.filter(item => isSameId(item.id, id));
  if (matches.length > 1) throw new NightjarError(`More than one id starts with ${id}.`);
  return matches[0];
}

export function isSameId(whole: string | undefined, given: string): boolean {
  return given.length >= SHORTEST_PREFIX && whole?.startsWith(given.toLowerCase()) === true;
}

/** The edits that accepting with this answer makes. Throws if the answer does not fit the proposal. */
export function chosenEdits(weaves: FileWeaves, queued: Queued, { choice, text }: Answer): Edit[] {
  const { id, edits, choices, typed } = queued;
  if (choice !== undefined && text !== undefined) throw new NightjarError('Give a choice or a text, not both.');
  if (!choices && !typed) {
    if (choice === undefined && text === undefined) return edits;
    throw new NightjarError(`${id} is not a question, so it takes no answer.`);
  }
  const chosen = choices?.find(offered => offered.id === choice);
  if (chosen) return chosen.edits;
  if (typed && text !== undefined) return weaves.answer(typed.edits, checkedAnswer(text, typed.format));

  const ways = [
    choices && `one of the choices ${choices.map(offered => offered.id).join(', ')}`,
    typed && `a typed ${typed.format}`,
  ];
  throw new NightjarError(`${id} is a question. It takes ${ways.filter(Boolean).join(', or ')}.`);
}

/** The answer as it goes into a line. Throws if it is empty, or not the date that was asked for. */
function checkedAnswer(text: string, format: 'date' | 'text'): string {
  const line = text.replace(/[\s\p{Cc}]+/gu, ' ').trim();
  if (line === '') throw new NightjarError('The answer is empty.');
  if (format === 'date' && !isCalendarDay(line))
    throw new NightjarError(`"${line}" is not a date in the form YYYY-MM-DD.`);
  return line;
}
