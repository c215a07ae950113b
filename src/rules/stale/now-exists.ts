/** "`x` does not exist", once it does. */
import { declarationLines } from '../../anchors/source/declaration';
import type { Anchor } from '../../anchors/types';
import { DAY_MS } from '../../base/dates';
import { noteGap } from '../../base/gaps';
import { relativePosix } from '../../base/paths';
import { splitLines } from '../../base/text';
import { readBlobs } from '../../repo/blobs';
import { citeCommit, type FileChange } from '../../repo/history';
import { isCutOff, type Repo } from '../../repo/repo';
import { atSpan, commitEvidence } from '../rule';
import type { Outdated } from './outdated';
import { lineAt, type ValueSearch } from './search';

/** The name, at most one word such as "method", and then that it is not there. Nothing narrower may follow. */
const IS_ABSENT = /^(?: \w+)? (?:does|do)(?: not|n['’]t) (?:yet )?exist(?: yet)?(?= ?(?:$|[,;:(|—.]))/i;
const THERE_IS_NO = /\bthere(?: is| are|['’]s) (?:still )?no $/i;
const NO = /(?:^|[\s(])no $/i;
const ENDS = /^(?: \w+)?(?: yet)?(?= ?(?:$|[,;:(|—.]))/i;
const EXISTS = /^(?: \w+)? (?:exists?|yet)(?: yet)?(?= ?(?:$|[,;:(|—.]))/i;
const CONDITION = /\b(?:if|when|unless|until)\b[^.;]*$/i;
/** How much older than its date a line is taken to be, at most, where the date is only an upper bound. */
const UNDATED_MS = 60 * DAY_MS;
const MOST_VERSIONS = 50;

export async function findNowExisting(search: ValueSearch): Promise<Outdated[]> {
  const { tree, repo, anchors, writtenAt } = search;
  const found: Outdated[] = [];
  for (const anchor of anchors) {
    const { text, target, state } = anchor;
    if (state !== 'live' || !target || !isCalledAbsent(lineAt(search, anchor), anchor)) continue;
    const path = relativePosix(repo.project.checkout, target.file);
    // A folder deeper down may only be a namesake.
    if (target.isFolder && path !== text.replace(/^\.?\/|\/$/g, '')) continue;
    const arrival = await arrivalOf(repo, path, target.symbol);
    if (!arrival || isCutOff(repo, arrival.commit)) continue;
    const { commit } = arrival;
    const written = writtenAt(anchor);
    const isLater = repo.history.isAfter(commit, written);
    // What was there as the line was written is not what its author missed.
    if (!isLater && (written.exact || commit.time < written.time - UNDATED_MS)) continue;
    const { symbol, line: declaredAt = 1 } = target;
    const quote = symbol && splitLines(tree.text(path))[declaredAt - 1]?.trim();
    found.push({
      rule: 'contradiction',
      ...atSpan(anchor, anchor),
      fact: `The entry says that there is no ${text}, but ${symbol ? `${path} got it` : 'it was added'} in ${citeCommit(commit)}.`,
      evidence: [...(quote ? [{ quote, file: target.file, line: declaredAt }] : []), ...commitEvidence(commit)],
      premises: [{ path, text: symbol }],
      heedsDenial: false,
      cause: commit.id,
    });
  }
  return found;
}

function isCalledAbsent(source: string, { column, text }: Anchor): boolean {
  const plain = (part: string): string => part.replace(/[`*]/g, '');
  const before = plain(source.slice(Math.max(0, column - 80), column - 1));
  const after = plain(source.slice(column - 1 + text.length, column + text.length + 80)).replace(/^\([^()]*\)/, '');
  const isSaid = THERE_IS_NO.test(before) ? ENDS.test(after) : NO.test(before) && EXISTS.test(after);
  return (isSaid || IS_ABSENT.test(after)) && !CONDITION.test(before);
}

/** The change since which the file, or the folder, or the file's declaration of the symbol, has been there. */
async function arrivalOf(repo: Repo, path: string, symbol?: string): Promise<FileChange | undefined> {
  const { history, files } = repo;
  if (symbol === undefined) {
    const additions = [path, ...files.below(path)].flatMap(
      each => history.changesOf(each).find(({ kind }) => kind === 'added') ?? [],
    );
    return additions.sort((a, b) => a.commit.time - b.commit.time)[0];
  }
  const changes = history.changesOf(path).slice(0, MOST_VERSIONS);
  const texts = await readBlobs(
    repo,
    changes.flatMap(({ before, after }) => [before, after]),
  );
  const declares = (blob = ''): boolean => declarationLines(texts.get(blob) ?? '', path, [symbol]).has(symbol);
  const lacked = (blob?: string): boolean => blob === undefined || (texts.has(blob) && !declares(blob));
  const arrival = changes.find(({ before, after }) => declares(after) && lacked(before));
  if (!arrival && history.changesOf(path).length > MOST_VERSIONS)
    noteGap(`Only the last ${MOST_VERSIONS} versions of ${path} are searched for the arrival of ${symbol}.`);
  return arrival;
}
