/** "`total()` in `cart.ts`", where `total` has since moved to another file. */
import { relativePosix } from '../../base/paths';
import { placeKey } from '../../memory/places';
import { citeCommit, momentOf, type Commit } from '../../repo/history';
import type { WorkingTree } from '../../repo/working-tree';
import { declarationLines, sightNames } from '../source/declaration';
import { commitRef, type Anchor, type Resolution } from '../types';
import type { WrittenAt } from '../written';
import { findLossesFrom } from './losses';
import { respell } from './respell';
import { revisit, versionThen } from './then-and-now';

/** The answers are for the anchors of the files, which are the words to be changed. */
export async function findRelocations(
  tree: WorkingTree,
  anchors: readonly Anchor[],
  writtenAt: WrittenAt,
): Promise<Map<Anchor, Resolution>> {
  const { repo } = tree;

  const homes = new Map(anchors.filter(each => each.kind === 'path').map(each => [placeKey(each), each]));
  const strays = anchors.flatMap(anchor => {
    const home = anchor.kind === 'symbol' && anchor.home ? homes.get(placeKey(anchor.home)) : undefined;
    const { state, target } = anchor;
    const isStray = home && state === 'live' && target?.symbol && home.target?.file !== target.file;
    return isStray ? [{ home, target, name: target.symbol ?? '' }] : [];
  });
  const moved = (
    { home, target, name }: (typeof strays)[number],
    from: string,
    commit: Commit | undefined,
  ): [Anchor, Resolution][] => {
    if (!commit) return [];
    const to = relativePosix(repo.project.checkout, target.file);
    const story = `lost ${name} in ${citeCommit(commit)}; it is now in ${to}`;
    const rewrite = home.atLine === undefined ? respell(repo, home, from, to) : undefined;
    const premises = [from, to].map(path => ({ path, text: name }));
    const cause = { from, to, commit: commitRef(commit), change: momentOf(commit), premises, story, rewrite };
    return [[home, { state: 'moved', target: { file: target.file }, cause: { kind: 'relocated', ...cause } }]];
  };

  const suspects = strays.flatMap(stray => {
    const { state, target } = stray.home;
    const then = state === 'live' && target ? versionThen(repo, target.file, writtenAt(stray.home)) : undefined;
    return then ? [{ ...stray, then, subject: stray.name }] : [];
  });
  const left = await revisit(tree, 'relocations', suspects, (before, now, { subject, then: { path } }) =>
    declarationLines(before, path, [subject]).has(subject) && !sightNames(now, path, new Set([subject])).has(subject)
      ? true
      : undefined,
  );
  const losses = await findLossesFrom(repo, [...left.keys()]);
  return new Map([
    ...[...losses].flatMap(([stray, loss]) => moved(stray, stray.then.path, repo.history.commit(loss.commit))),
    ...strays.flatMap(stray => {
      const { state, cause } = stray.home;
      return state === 'gone' && cause ? moved(stray, cause.from, repo.history.commit(cause.commit?.id ?? '')) : [];
    }),
  ]);
}
