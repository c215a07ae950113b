/** Entry against entry: the better-backed side stays. Where nothing tells, a question whose choices are the two edits. */
import { groupBy, uniqueBy } from '../../base/collections';
import { excerpt } from '../../base/text';
import { casesOf, type Case } from '../../checks/pairs/cases';
import type { Dispute } from '../../checks/pairs/disputes';
import { fileNameOf, nameOf, quoteEntry } from '../../checks/pairs/places';
import { noteAt, type Snapshot } from '../../checks/snapshot';
import { ANSWER, type Choice, type Draft } from '../../edits/draft';
import type { Entry } from '../../memory/types';
import { harmOfFalse } from './changes';
import { mayArchive, reword } from './pairs/entries';
import { retract, retractAll, type Retraction } from './pairs/retract';
import type { Planner } from './planner';
import { withoutListItem } from './words';

type Remedy = Pick<Draft, 'kind' | 'title' | 'why' | 'changes' | 'choices' | 'typed' | 'reliesOn'>;
/** With a retraction, it is known which side goes. */
type Flagged = Case & { key: string; retraction?: Retraction };
type Cause = [Flagged, ...Flagged[]];

export const planContradictions: Planner = (snapshot, findings) => {
  const between = findings.filter(({ rule, related }) => rule === 'contradiction' && related.length > 0);
  if (between.length === 0) return [];
  const flagged = casesOf(snapshot).flatMap((found): Flagged[] => {
    const { entry, opponents, dispute, reason } = found;
    const finding = between.find(({ file, line }) => file === entry.file && line === entry.line);
    if (!finding) return [];
    const isSettled = reason !== undefined && mayArchive(snapshot, entry);
    const retraction = isSettled ? retract(snapshot, entry, opponents[0], whyOf(found), dispute) : undefined;
    return [{ ...found, key: finding.key, retraction }];
  });
  return [...groupBy(flagged, causeOf).values()].flatMap(cause => draftFor(snapshot, cause));
};

/** All that one entry outdates is one decision, and so is all that two sections disagree on. */
function causeOf(found: Flagged): unknown {
  const { entry, opponents, reason, retraction } = found;
  if (retraction) return retraction.losesMore ? found : opponents[0];
  const sections = [entry, opponents[0]].map(({ file, headings }) => [file, ...headings].join('\n'));
  const areAccounts = entry.file !== opponents[0].file && [entry, opponents[0]].every(side => side.headings.length > 1);
  return reason === undefined && areAccounts ? sections.join('\n\n') : found;
}

function draftFor(snapshot: Snapshot, cause: Cause): Draft[] {
  const [{ retraction, reason }] = cause;
  const remedy = retraction ? settle(snapshot, cause, retraction) : ask(snapshot, cause);
  if (!remedy) return [];
  const all = [...new Set(cause.flatMap(({ entry, opponents }) => [entry, ...opponents]))];
  const harm = harmOfFalse(snapshot, reason === undefined ? all : cause.map(({ entry }) => entry));
  const findings = cause.map(({ key }) => key);
  return [{ ...remedy, phase: 'tidy', bulk: false, harm, evidence: all.map(quoteEntry), findings }];
}

function whyOf({ entry, opponents: [winner], reason = '' }: Case): string {
  return `${nameOf(winner, entry)} says otherwise. ${reason}`;
}

function settle(snapshot: Snapshot, cause: Cause, retraction: Retraction): Remedy {
  const [found] = cause;
  const [winner] = found.opponents;
  const reliesOn = [{ file: winner.file, line: winner.line, endLine: winner.endLine }];
  if (retraction.losesMore) return { ...askForWording(snapshot, found, retraction), reliesOn };
  const retractions = cause.flatMap(each => each.retraction ?? []);
  const verb = retractions.every(each => each.verb === retraction.verb) ? retraction.verb : 'Correct';
  return {
    kind: cause.every(({ dispute }) => dispute.outgrown) ? 'update-index-line' : 'resolve-contradiction',
    title:
      cause.length > 1
        ? `${verb} ${cause.length} entries outdated by "${excerpt(winner.text, 60)}"`
        : `${verb} "${excerpt(found.entry.text, 60)}"`,
    why: [whyOf(found), ...new Set(cause.map(({ reason }) => reason).filter(each => each !== found.reason))].join(' '),
    changes: retractAll(snapshot, retractions),
    reliesOn,
  };
}

function askForWording(snapshot: Snapshot, found: Case, retraction: Retraction): Remedy {
  const { entry, dispute } = found;
  const { note } = noteAt(snapshot, entry);
  const { retire } = retraction;
  const name = dispute.b === entry && dispute.kind === 'removed' ? dispute.words[1] : undefined;
  const span = entry.spans.find(({ text }) => name !== undefined && text.includes(name));
  const words = span && name && { line: span.line, column: span.column + span.text.indexOf(name), text: name };
  return {
    kind: 'ask-contradiction',
    title: `Part of this is outdated. What should it say? "${excerpt(entry.text, 60)}"`,
    why: `${whyOf(found)} The rest of the entry may still hold.`,
    changes: [],
    choices: [
      ...(words ? withoutListItem(note, words, retire) : []),
      { id: 'archive', label: 'Archive the whole entry', changes: retractAll(snapshot, [retraction]) },
      { id: 'leave', label: 'Leave it as it is', changes: [] },
    ],
    typed: {
      prompt: 'The whole entry, as it should read',
      format: 'text',
      changes: [reword(note, entry, ANSWER, retire)],
    },
  };
}

function ask(snapshot: Snapshot, cause: Cause): Remedy | undefined {
  const [{ entry, opponents, reason }] = cause;
  const [opponent] = opponents;
  const choices = choicesOver(
    snapshot,
    cause.map(each => ({ first: each.opponents[0], second: each.entry, dispute: each.dispute })),
  );
  if (choices.length === 0) return undefined;
  const isOne = cause.length === 1;
  const [first, second] = isOne
    ? [nameOf(opponent, entry), nameOf(entry, opponent)]
    : [fileNameOf(opponent, entry), fileNameOf(entry, opponent)];
  const quoted = (side: Entry): string => `"${excerpt(isOne ? side.text : (side.headings.at(-1) ?? ''), 40)}"`;
  const clash = isOne ? 'cannot both be true' : `disagree on ${cause.length} points`;
  const why =
    reason === undefined
      ? 'Nothing shows which is right.'
      : `${second} is less well backed, but is pinned, ignored or read-only.`;
  const isForced = choices.length === 1;
  return {
    kind: 'ask-contradiction',
    title: `Which is right: ${quoted(opponent)} or ${quoted(entry)}?`,
    why: `${first} and ${second} ${clash}. ${why}`,
    changes: [],
    choices: isForced ? [...choices, { id: 'leave', label: 'Leave both as they are', changes: [] }] : choices,
  };
}

interface Point {
  first: Entry;
  second: Entry;
  dispute?: Dispute;
}

export function choicesBetween(snapshot: Snapshot, first: Entry, second: Entry): Choice[] {
  return choicesOver(snapshot, [{ first, second }]);
}

/** "The first is right" and "the second is right", less any choice that would archive a pinned or read-only entry. */
function choicesOver(snapshot: Snapshot, points: readonly Point[]): Choice[] {
  const sides = [
    ['first', 'second'],
    ['second', 'first'],
  ] as const;
  return sides.flatMap(([stays, goes]) => {
    const [point] = points;
    if (!point || !points.every(each => mayArchive(snapshot, each[goes]))) return [];
    const name = (points.length > 1 ? fileNameOf : nameOf)(point[stays], point[goes]);
    const retractions = uniqueBy(points, each => each[goes]).map(each =>
      retract(snapshot, each[goes], each[stays], `You chose ${name} over it.`, each.dispute),
    );
    const label = `${name}: "${excerpt(point[stays].text, 70)}"${points.length > 1 ? ' and the rest' : ''}`;
    return { id: stays, label, changes: retractAll(snapshot, retractions) };
  });
}
