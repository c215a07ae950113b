/** Anchors that still resolve, to code that is mostly not what the entry was written about. */
import { groupBy, rememberingLast, uniqueBy } from '../../base/collections';
import { contentId } from '../../base/hash';
import { splitLines } from '../../base/text';
import { essentialLines, shareLeft } from '../../repo/similarity';
import type { WorkingTree } from '../../repo/working-tree';
import { blockAt } from '../source/blocks';
import { withoutComments } from '../source/comments';
import { declarationLines } from '../source/declaration';
import { isSource } from '../source/kinds';
import { commitRef, type Anchor, type Resolution, type Rewritten } from '../types';
import type { WrittenAt } from '../written';
import { revisit, versionThen, type VersionQuery } from './then-and-now';

const MOSTLY_GONE = 0.35;
/** Shorter code is not compared, since any edit would count as a rewrite. */
const MIN_LINES = 4;

const linesToday = rememberingLast(essentialLines);

export async function findRewrites(
  tree: WorkingTree,
  anchors: readonly Anchor[],
  writtenAt: WrittenAt,
): Promise<Map<Anchor, Resolution>> {
  const live = anchors.filter(
    ({ state, form, within }) => state === 'live' && form !== 'snippet' && within !== 'front matter',
  );
  const cases = [...groupBy(live, ({ entry }) => entry).values()].flatMap(mostSpecific).flatMap(anchor => {
    const then = anchor.target && versionThen(tree.repo, anchor.target.file, writtenAt(anchor));
    return then && isSource(then.path) ? [{ anchor, then, subject: anchor.target?.symbol ?? '' }] : [];
  });
  const changes = await revisit(tree, 'rewrites', cases, measure);
  return new Map(
    [...changes].map(([{ anchor, then }, change]) => {
      const latest = tree.repo.history.changesOf(then.path)[0] ?? then;
      const base = { base: commitRef(then.commit), baseBlob: then.after ?? '' };
      return [anchor, { state: 'live', rewritten: { ...change, ...base, latest: commitRef(latest.commit) } }];
    }),
  );
}

/** An entry that names a symbol and its file is about the symbol. Each is taken once. */
function mostSpecific(anchors: Anchor[]): Anchor[] {
  if (anchors.length === 1) return anchors;
  return [...groupBy(anchors, ({ target }) => target?.file).values()].flatMap(inFile => {
    const symbols = inFile.filter(({ kind }) => kind === 'symbol');
    return uniqueBy(symbols.length > 0 ? symbols : inFile, ({ target }) => target?.symbol);
  });
}

function measure(
  before: string,
  now: string,
  { then: { path }, subject }: VersionQuery,
): Pick<Rewritten, 'left' | 'fingerprint'> | undefined {
  const codeIn = (text: string): string => {
    const code = withoutComments(text, path);
    if (subject === '') return code;
    const line = declarationLines(text, path, [subject]).get(subject);
    return line === undefined ? '' : blockAt(splitLines(code), line).join('\n');
  };
  const oldCode = codeIn(before);
  if (subject !== '' && now.includes(`${oldCode}\n`)) return undefined;
  const old = essentialLines(oldCode);
  if (old.size < MIN_LINES) return undefined;
  // Lines that moved to a helper in the same file are not lost.
  const left = shareLeft(old, linesToday(now));
  return left < MOSTLY_GONE ? { left, fingerprint: contentId([...essentialLines(codeIn(now))]) } : undefined;
}
