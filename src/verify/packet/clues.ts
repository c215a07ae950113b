/** What code can find out about an entry before a reader sees it. */
import { findMentions } from '../../anchors/find/mentions';
import { isDistinctive } from '../../anchors/find/symbols';
import { matchPath } from '../../anchors/present/paths';
import { isSource } from '../../anchors/source/kinds';
import type { Mention, PathMention, SymbolMention } from '../../anchors/types';
import { groupBy, range, remembering, rememberingEach } from '../../base/collections';
import { relativePosix } from '../../base/paths';
import { maskSecrets } from '../../base/secrets';
import { collapsed, excerpt } from '../../base/text';
import { holds, placeKey } from '../../memory/places';
import { readBlobs } from '../../repo/blobs';
import type { Moment } from '../../repo/history';
import { extensionOf } from '../../repo/path-set';
import { sentencesIn } from '../../text/sentences';
import { childrenOf } from '../citations';
import type { Context, Doubt } from '../context';
import type { Passage } from '../due';
import { commitLine, oneLine, wrapped } from '../material';
import type { Statement } from '../statements';
import { linesOf } from '../tracked-code';
import { bestMatches } from './matching';

/** A packet takes the clues of the lowest `rank` first, while it has room. */
export type Clue = { rank: number } & ({ fact: string[] } | { path: string; lines: number[]; gone?: string[] });

const RANK = {
  doubt: 0,
  missing: 1,
  cited: 2,
  declared: 3,
  listing: 3,
  match: 3,
  exists: 4,
  hint: 4,
  commit: 4,
  gone: 5,
  namesake: 5,
  body: 6,
};
const FILES_PER_ENTRY = 4;
const LINES_ABOVE = 15;
const CHILDREN_LISTED = 48;
/** The score of a match that is worth showing: about three words that are each in one of twenty. */
const TELLING = 9;

export async function cluesFor(context: Context, { note, asked }: Passage): Promise<Clue[]> {
  const { repo, writtenAt } = context.snapshot;
  const mentions = findMentions(note, each => repo.files.hasExtension(each) || repo.history.paths.hasExtension(each));
  const leads = mentions.map(mention => ({ line: mention.line, ...follow(context, mention) }));
  const subjects = asked.map(statement => {
    const own = leads.filter(lead => holds(statement, lead));
    const named = [...new Set(own.flatMap(lead => lead.files))];
    const files = named.length > 0 ? named.slice(0, FILES_PER_ENTRY) : namedAbove(statement, leads);
    return { statement, own, files, written: writtenAt(statement) };
  });
  const oldLines = await linesThen(context, subjects);
  return subjects.flatMap(({ statement, own, files, written }) => [
    ...context.doubtsOn(statement).flatMap(doubt => fromDoubt(context, doubt)),
    ...own.flatMap(lead => lead.clues),
    ...matchingLines(context, statement, files),
    ...files.flatMap(path => goneLines(statement, path, oldLines(path, written))),
    ...laterWork(context, statement, written),
  ]);
}

const fact = (rank: number, ...lines: string[]): Clue => ({ rank, fact: lines.map(oneLine) });

/** An entry that names no file is likely to be about the code that was named last. */
function namedAbove({ line }: Statement, leads: readonly (Lead & { line: number })[]): string[] {
  const above = leads.filter(lead => lead.line < line && lead.line >= line - LINES_ABOVE).reverse();
  return [...new Set(above.flatMap(lead => lead.files))].filter(isSource).slice(0, 2);
}

/** A finding may quote any file of the checkout, so one that rests on a withheld file is left out. */
function fromDoubt({ code, snapshot, nameOf }: Context, doubt: Doubt): Clue[] {
  const { line, severity, text, message, evidence } = doubt;
  const files = evidence.flatMap(({ file }) =>
    file === undefined || snapshot.notes.has(file) ? [] : nameOf({ file }),
  );
  const named = [...files, ...message.split(/[\s:,]/).map(word => word.replace(/\.$/, ''))];
  if (named.some(path => code.repo.files.hasFile(path) && code.whyWithheld(path) !== undefined)) return [];
  // What follows the first sentence is the rules' guess at the entry's meaning, which is the reader's to judge.
  const [stated = message] = sentencesIn(message);
  const where = stated.includes(text) ? '' : `${nameOf(doubt)}:${line}: `;
  return [fact(severity === 'hint' ? RANK.hint : RANK.doubt, where + excerpt(stated, 240))];
}

interface Lead {
  /** That may be shown. */
  files: string[];
  clues: Clue[];
}

function follow(context: Context, mention: Mention): Lead {
  const { cause, target } = anchorsOf(context).get(placeKey(mention)) ?? {};
  if (cause && !target) return { files: [], clues: [fact(RANK.doubt, `${mention.text} ${cause.story}.`)] };
  return mention.kind === 'path' ? followPath(context, mention) : followSymbol(context, mention);
}

function followPath({ code, snapshot: { repo } }: Context, mention: PathMention): Lead {
  const found = mention.path === '' ? [] : matchPath(repo, code.files, mention);
  const [path] = found;
  if (path === undefined) {
    // Routes and branches have slashes too, and calls have dots.
    const isSpeltAsFile =
      mention.path.indexOf('/') > 0 && (mention.path.endsWith('/') || extensionOf(mention.path) !== '');
    const isMeant = isSpeltAsFile && mention.form !== 'prose' && matchPath(repo, repo.files, mention).length === 0;
    return { files: [], clues: isMeant ? [fact(RANK.missing, `${mention.path}: no such tracked path`)] : [] };
  }
  if (found.length > 1) return { files: found.length > 2 ? [] : found.filter(each => code.isCode(each)), clues: [] };
  if (code.files.hasFolder(path)) {
    const children = childrenOf(code.files, path);
    const listed = wrapped(children.slice(0, CHILDREN_LISTED));
    return {
      files: [],
      clues: [fact(RANK.listing + Math.floor(listed.length / 3), `${path}/ holds ${children.length}:`, ...listed)],
    };
  }
  if (!code.isCode(path)) return { files: [], clues: [] };
  const { atLine } = mention;
  const cited = atLine === undefined ? [] : [{ rank: RANK.cited, path, lines: range(atLine - 1, atLine + 2) }];
  return { files: [path], clues: [{ rank: RANK.exists, path, lines: [] }, ...cited] };
}

const anchorsOf = rememberingEach(
  ({ snapshot }: Context) => new Map(snapshot.anchors.map(each => [placeKey(each), each])),
);

function followSymbol(context: Context, mention: SymbolMention): Lead {
  const { code, snapshot } = context;
  const name = mention.names.at(-1) ?? '';
  const target = anchorsOf(context).get(placeKey(mention))?.target;
  const homes = target ? [relativePosix(snapshot.project.checkout, target.file)] : snapshot.filesWith(name);
  // A name that many files use, or a plain word, leads to none of them.
  const path = target || (homes.length <= 2 && isDistinctive(name)) ? homes.find(each => code.isCode(each)) : undefined;
  if (path === undefined) {
    const isMeant = homes.length === 0 && mention.form === 'code' && isDistinctive(name);
    return { files: [], clues: isMeant ? [fact(RANK.missing, `${name}: not declared or called in source files`)] : [] };
  }
  const line = target?.line ?? code.rawLines(path).findIndex(text => text.includes(name)) + 1;
  const rank = target ? RANK.declared : RANK.body;
  return {
    files: [path],
    clues: [
      { rank, path, lines: [line] },
      { rank: rank + RANK.declared, path, lines: range(line + 1, line + 3) },
    ],
  };
}

function matchingLines({ code }: Context, { text, entry }: Statement, files: readonly string[]): Clue[] {
  const matches = files.flatMap(path =>
    bestMatches(code.rawLines(path), text)
      .filter(({ score }) => score >= TELLING)
      .slice(0, 8)
      .map(match => ({ ...match, path })),
  );
  // A long entry makes several claims.
  const perRank = Math.ceil(text.length / (entry?.kind === 'code' ? 400 : 200));
  return matches
    .sort((a, b) => b.score - a.score)
    .slice(0, 3 * perRank)
    .map(({ path, at }, place) => ({ rank: RANK.match + 2 * Math.floor(place / perRank), path, lines: [at + 1] }));
}

/** Gives the lines that a file had when an entry was written and has no longer. */
async function linesThen(
  { code, snapshot: { repo } }: Context,
  subjects: readonly { files: string[]; written: Moment }[],
): Promise<(path: string, written: Moment) => string[]> {
  const versions = subjects.flatMap(({ files, written }) =>
    files.map(path => ({ path, blob: repo.history.blobAt(path, written) })),
  );
  const changed = versions.filter(({ path, blob }) => blob !== repo.blobIds.get(path));
  const texts = await readBlobs(
    repo,
    changed.map(({ blob }) => blob),
  );
  const masked = new Map<string | undefined, string>();
  for (const [blob, text] of texts) masked.set(blob, await maskSecrets(text));
  const pathsOf = groupBy(changed, ({ blob }) => blob);
  const goneFrom = remembering((blob: string | undefined): string[] => {
    const today = new Set(code.rawLines(pathsOf.get(blob)?.[0].path ?? '').map(collapsed));
    const raw = linesOf(texts.get(blob ?? '') ?? '');
    return linesOf(masked.get(blob) ?? '').filter((_, at) => !today.has(collapsed(raw[at] ?? '')));
  });
  return (path, written) => {
    const blob = repo.history.blobAt(path, written);
    return masked.has(blob) ? goneFrom(blob) : [];
  };
}

function goneLines({ text }: Statement, path: string, gone: readonly string[]): Clue[] {
  const [best] = bestMatches(gone, text);
  return best && best.score >= TELLING ? [{ rank: RANK.gone, path, lines: [], gone: [gone[best.at] ?? ''] }] : [];
}

const subjectsOf = rememberingEach(({ snapshot }: Context) =>
  snapshot.repo.history.commits.map(({ subject }) => subject),
);

/** Commits and new files that have the entry's words. They often show that what it calls open has been done. */
function laterWork(context: Context, { text, entry }: Statement, written: Moment): Clue[] {
  const { code } = context;
  const { history } = code.repo;
  const query = `${entry?.headings.at(-1) ?? ''} ${text}`;
  const telling = (texts: readonly string[]): number[] =>
    bestMatches(texts, query)
      .flatMap(({ at, score }) => (score >= TELLING ? at : []))
      .slice(0, 20);
  const commits = telling(subjectsOf(context))
    .flatMap(at => history.commits[at] ?? [])
    .filter(commit => history.isAfter(commit, written) && commit.changes.some(({ path }) => !code.isNote(path)));
  const paths = telling(code.files.paths)
    .flatMap(at => code.files.paths[at] ?? [])
    .filter(path => !code.isNote(path) && history.blobAt(path, written) === undefined);
  return [
    ...commits.slice(0, 2).map((commit, at) => fact(RANK.commit + 3 * at, commitLine(commit))),
    ...paths.slice(0, 2).map((path, at) => fact(RANK.namesake + 2 * at, `${path}: added since`)),
  ];
}
