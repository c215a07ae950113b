/** Ways that led nowhere: by the person's account, or because the agent had to give one program up for another. */
import { uniqueBy } from '../../base/collections';
import { newLesson, type Candidate, type Finder, type FinderInput, type Lesson, type Quote } from '../candidate';
import { bare, isReusable, isSameJobByAnother, mainStep } from '../commands';
import { dayOfTurn, lessonOf, quotesOf } from '../wording';
import { isInMemory, lastingSetbacks, quotesOfSetback } from './setbacks';

const HOW_TO_APPLY = 'Do not try this again unless the cause has gone.';

export const failedApproach: Finder = input => [...reported(input), ...abandoned(input)];

function reported({ groups }: FinderInput): Candidate[] {
  return groups
    .filter(({ kind }) => kind === 'dead-end')
    .map(group => {
      const why = 'You said that this does not work. A later session could try it again.';
      return propose(lessonOf(group, 'project', HOW_TO_APPLY), why, quotesOf(group));
    });
}

function abandoned({ snapshot, turns }: FinderInput): Candidate[] {
  const candidates = lastingSetbacks(turns).flatMap(setback => {
    const { run, next, failure } = setback;
    const { program } = mainStep(run.command);
    const retries = next.filter(({ command }) => mainStep(command).program === program);
    const way = next.find(({ command, outcome }) => outcome === 'ok' && isSameJobByAnother(run.command, command));
    if (retries.length === 0 || retries.some(({ outcome }) => outcome !== 'failed')) return [];
    if (!way || !isReusable(way.command) || isInMemory(snapshot, way.command)) return [];
    const lesson: Lesson = {
      title: `Use ${mainStep(way.command).program} where ${program} fails`,
      type: 'project',
      fact: `Run \`${bare(way.command)}\`, not \`${program}\`.`,
      why: `On ${dayOfTurn(run)}, \`${program}\` failed ${retries.length + 1} times in a row (${failure.reason}).`,
      howToApply: HOW_TO_APPLY,
    };
    return propose(lesson, `The agent gave ${program} up after several tries.`, quotesOfSetback(setback, way));
  });
  return uniqueBy(candidates, ({ title }) => title);
}

function propose(lesson: Lesson, why: string, quotes: Quote[]): Candidate {
  return newLesson('failed-approach', 'Record a dead end', lesson, why, quotes);
}
