/** Standing corrections and preferences: "no, always use pnpm here". */
import { newLesson, type Candidate, type Finder } from '../candidate';
import { isErrand, isSameJobByAnother, mainStep } from '../commands';
import { isCorrection, type DirectiveGroup } from '../directive-groups';
import { programNamedBy } from '../directives';
import { lessonOf, quotesOf } from '../wording';
import { outdatedBy } from './changed-preference';
import { repeatedEntry } from './repeated-correction';

const HOW_TO_APPLY = 'Follow this in every session of this project, without being asked.';

export const preference: Finder = ({ snapshot, groups }) =>
  groups
    .filter(group => !repeatedEntry(snapshot, group) && outdatedBy(snapshot, group).length === 0)
    .flatMap(group => candidateOf(group) ?? [])
    .sort((a, b) => b.quotes.length - a.quotes.length);

function candidateOf(group: DirectiveGroup): Candidate | undefined {
  if (group.kind === 'preference') return propose(group, 'You stated this as a standing rule.');
  if (group.kind !== 'order') return undefined;

  const swap = swappedProgram(group);
  if (swap) {
    const why = `You turned down ${swap.from} and the agent went on with ${swap.to}.`;
    return propose({ ...group, claim: `Use \`${swap.to}\`, not \`${swap.from}\`` }, why);
  }
  const sessions = new Set(group.occurrences.filter(isCorrection).map(({ turn }) => turn.session));
  const isRule = sessions.size > 1 && /^(?:use|don't|do not|avoid|prefer|we use)\b/i.test(group.claim);
  return isRule ? propose(group, `You made this correction in ${sessions.size} sessions.`) : undefined;
}

/** A bare "use pnpm" lasts when it names the program that then did the job of the one that was turned down. */
function swappedProgram(group: DirectiveGroup): { from: string; to: string } | undefined {
  const { claim, turn } = group;
  const to = programNamedBy(group);
  const { priorCommand, runs } = turn;
  if (to === undefined || priorCommand === undefined || isErrand(priorCommand)) return undefined;
  const from = mainStep(priorCommand).program;
  const replacement = runs.find(({ command, outcome }) => outcome === 'ok' && mainStep(command).program === to);
  const isSwap = claim.includes(` ${from}`) || (replacement && isSameJobByAnother(priorCommand, replacement.command));
  return isSwap && from !== to ? { from, to } : undefined;
}

function propose(group: DirectiveGroup, why: string): Candidate {
  return newLesson('preference', 'Remember', lessonOf(group, 'feedback', HOW_TO_APPLY), why, quotesOf(group));
}
