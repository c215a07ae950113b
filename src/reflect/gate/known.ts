/** What has been said before: in memory and rules, in skills, and in proposals that are open or were turned down. */
import path from 'node:path';
import { listFolder, realTarget } from '../../base/files';
import { matcherFor, type Matches } from '../../snapshot/pairs/neighbours';
import type { Snapshot } from '../../snapshot/snapshot';
import { readNote } from '../../memory/note';
import type { Entry } from '../../memory/types';
import { displayPath, type Project } from '../../project/project';
import { standingRejections } from '../../state/decisions';
import { footprintOf, obstacleOf, readQueue } from '../../state/queue';
import { allFacts, describePlace } from '../entries';

const NOT_A_CLAIM = /^(?:---|(?:name|description|metadata| {2}\w+):|\*\*(?:Why|How to apply)|- \[)/;
const QUESTION_OPENING = /^Is this true\? /;

interface Known {
  text: string;
  /** Completes "it was dropped because…". */
  where: string;
  entry?: Entry;
}

export function knownMatcher(snapshot: Snapshot): (text: string) => Matches<Known> {
  const { project } = snapshot;
  const refused = standingRejections(project).filter(({ phase }) => phase === 'reflect');
  return matcherFor<Known>([
    ...allFacts(snapshot).map(entry => ({
      text: entry.text,
      where: `${describePlace(snapshot, entry)} says it already`,
      entry,
    })),
    ...skillEntries(project).map(({ text, file }) => ({
      text,
      where: `the skill ${displayPath(project, file)} says it already`,
    })),
    ...refused.flatMap(({ id, title, text }) => claimsIn(title, text, `you turned it down before (${id})`)),
    ...pendingClaims(project),
  ]);
}

function skillEntries({ checkout, agentDir, surroundings }: Project): Entry[] {
  return [path.join(checkout, '.claude', 'skills'), path.join(agentDir, 'skills')]
    .flatMap(dir => listFolder(dir).map(({ name }) => path.join(dir, name, 'SKILL.md')))
    .flatMap(file => readNote({ file, role: 'topic' }, realTarget(file), surroundings).entries);
}

function pendingClaims(project: Project): Known[] {
  const { queue, weaves } = readQueue(project);
  return queue.proposals
    .filter(queued => queued.phase === 'reflect' && obstacleOf(weaves, queued) === undefined)
    .flatMap(queued => {
      const added = footprintOf(queued).edits.flatMap(({ file, shows }) => weaves.textsOf(file, shows));
      return claimsIn(queued.title, added.join('\n'), `it is waiting for review already (${queued.id})`);
    });
}

/** What a proposal states: its title, and the lines that it adds but for front matter and commentary. */
function claimsIn(title: string, added: string, where: string): Known[] {
  const lines = added.split('\n').filter(line => line.trim() !== '' && !NOT_A_CLAIM.test(line));
  return [title, ...lines].map(text => ({ text: text.replace(QUESTION_OPENING, ''), where }));
}
