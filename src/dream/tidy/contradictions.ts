/** Entry against entry: the better-backed side stays. Where nothing tells, a question whose choices are the two edits. */
import { excerpt } from '../../base/text';
import { casesOf, type Case } from '../../checks/pairs/cases';
import type { Dispute } from '../../checks/pairs/disputes';
import { nameOf, quoteEntry } from '../../checks/pairs/places';
import { noteAt, type Snapshot } from '../../checks/snapshot';
import { ANSWER, type Choice, type Draft } from '../../edits/draft';
import type { Entry } from '../../memory/types';
import { harmOfFalse } from './changes';
import { mayArchive, reword } from './pairs/entries';
import { retract } from './pairs/retract';
import type { Planner } from './planner';

type Remedy = Pick<Draft, 'kind' | 'title' | 'why' | 'changes' | 'choices' | 'typed' | 'reliesOn'>;

export const planContradictions: Planner = (snapshot, findings) => {
  const between = findings.filter(({ rule, related }) => rule === 'contradiction' && related.length > 0);
  if (between.length === 0) return [];
  return casesOf(snapshot).flatMap((found): Draft[] => {
    const { entry, opponents, reason } = found;
    const finding = between.find(({ file, line }) => file === entry.file && line === entry.line);
    if (!finding) return [];
    const remedy =
      reason !== undefined && mayArchive(snapshot, entry) ? settle(snapshot, found, reason) : ask(snapshot, found);
    if (!remedy) return [];
    const harm = harmOfFalse(snapshot, reason === undefined ? [entry, ...opponents] : [entry]);
    const evidence = [entry, ...opponents].map(quoteEntry);
    return [{ ...remedy, phase: 'tidy', bulk: false, harm, evidence, findings: [finding.key] }];
  });
};

function settle(snapshot: Snapshot, { entry, opponents: [winner], dispute }: Case, reason: string): Remedy {
  const why = `${nameOf(winner)} says otherwise. ${reason}`;
  const { verb, changes, losesMore } = retract(snapshot, entry, winner, why, dispute);
  const reliesOn = [{ file: winner.file, line: winner.line, endLine: winner.endLine }];
  const subject = `"${excerpt(entry.text, 60)}"`;
  if (!losesMore) {
    const kind = dispute.outgrown ? 'update-index-line' : 'resolve-contradiction';
    return { kind, title: `${verb} ${subject}`, why, changes, reliesOn };
  }
  const retire = { reason: why, successor: { text: winner.text, file: winner.file } };
  const reworded = reword(noteAt(snapshot, entry).note, entry, ANSWER, retire);
  return {
    kind: 'ask-contradiction',
    title: `What should ${nameOf(entry)} say in place of ${subject}?`,
    why: `${why} The entry says other things too, and no safe rewrite is known.`,
    changes: [],
    choices: [
      { id: 'archive', label: 'Archive the entry', changes },
      { id: 'leave', label: 'Leave it as it is', changes: [] },
    ],
    typed: { prompt: 'The whole entry, as it should read', format: 'text', changes: [reworded] },
    reliesOn,
  };
}

function ask(snapshot: Snapshot, { entry, opponents: [opponent], dispute, reason }: Case): Remedy | undefined {
  const choices = choicesBetween(snapshot, opponent, entry, dispute);
  if (choices.length === 0) return undefined;
  const why =
    reason === undefined
      ? 'Nothing tells which is right.'
      : `${nameOf(entry)} is less well backed, but is pinned or read-only.`;
  const isForced = choices.length === 1;
  return {
    kind: 'ask-contradiction',
    title: `Which is right: "${excerpt(opponent.text, 40)}" or "${excerpt(entry.text, 40)}"?`,
    why: `${nameOf(opponent)} and ${nameOf(entry)} cannot both be true. ${why}`,
    changes: [],
    choices: isForced ? [...choices, { id: 'leave', label: 'Leave both as they are', changes: [] }] : choices,
  };
}

/** "The first is right" and "the second is right", less any choice that would archive a pinned or read-only entry. */
export function choicesBetween(snapshot: Snapshot, first: Entry, second: Entry, dispute?: Dispute): Choice[] {
  const sides = [
    { id: 'first', stays: first, goes: second },
    { id: 'second', stays: second, goes: first },
  ];
  return sides
    .filter(({ goes }) => mayArchive(snapshot, goes))
    .map(({ id, stays, goes }) => ({
      id,
      label: `${nameOf(stays)}: "${excerpt(stays.text, 70)}"`,
      changes: retract(snapshot, goes, stays, `You chose ${nameOf(stays)} over it.`, dispute).changes,
    }));
}
