import { NightjarError } from '../base/errors';
import { realTarget } from '../base/files';
import { isInside, relativePosix } from '../base/paths';
import { pathWords } from '../checks/lifecycle/mentions';
import { canJudge, matcherOf } from '../checks/scope/globs';
import { gatherSecrets } from '../checks/secrets';
import { loadMemory } from '../memory/load';
import { looseName } from '../memory/pointers';
import { readRuleScope } from '../memory/rule-scope';
import type { Memory } from '../memory/types';
import type { Project } from '../project/project';
import { entryHit, type Hit } from './hit';

const SCORE = { named: 3, scoped: 2, nearby: 1 };

/** The entries that name a file, then the rules whose paths cover it, then the entries that name its folder. */
export async function entriesAbout(
  project: Project,
  file: string,
  memory: Memory = loadMemory(project),
): Promise<Hit[]> {
  const real = realTarget(file);
  if (!isInside(project.checkout, real)) throw new NightjarError(`${file} is not in this project.`);
  const wanted = relativePosix(project.checkout, real);
  const hits = memory.stores.flatMap(store =>
    store.notes.flatMap(note => {
      const isScoped =
        note.role === 'rule' && readRuleScope(note).globs.some(glob => canJudge(glob) && matcherOf(glob)(wanted));
      return note.entries.flatMap(entry => {
        const score = Math.max(isScoped ? SCORE.scoped : 0, ...pathWords(entry).map(word => closeness(word, wanted)));
        return score > 0 ? entryHit(store, note, entry, score) : [];
      });
    }),
  );
  const { conceal } = await gatherSecrets(
    project,
    memory.stores.flatMap(({ notes }) => notes),
  );
  return conceal(hits.sort((a, b) => b.score - a.score));
}

function closeness(word: string, wanted: string): number {
  const [named, path] = [looseName(`/${word.replace(/\/$/, '')}`), looseName(`/${wanted}`)];
  if (path.endsWith(named)) return SCORE.named;
  return path.slice(0, path.lastIndexOf('/')).endsWith(named) || named.startsWith(`${path}/`) ? SCORE.nearby : 0;
}
