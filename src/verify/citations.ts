/** What a verdict rests on, as it is stored, and whether that is still so. */
import * as v from 'valibot';
import { rememberingEach } from '../base/collections';
import { collapsed, escapeRegExp, excerpt, plural } from '../base/text';
import type { Evidence } from '../edits/draft';
import type { Note } from '../memory/types';
import { readBlobs } from '../repo/blobs';
import { isUnder, type PathSet } from '../repo/path-set';
import { absolutePath } from '../repo/repo';
import { linesOf, NoSearch, type TrackedCode } from './tracked-code';

/** Whole lines, without blank ones and with their spaces collapsed, that stood `times` times in the file. */
const CitedLines = v.object({ file: v.string(), quote: v.string(), times: v.number() });
export type CitedLines = v.InferOutput<typeof CitedLines>;

export const Citation = v.union([
  CitedLines,
  v.object({ commit: v.string() }),
  v.object({ absent: v.string(), in: v.optional(v.string()) }),
  /** A folder is cited with the number of its children, so that a list or a count of them expires. */
  v.object({ exists: v.string(), children: v.optional(v.number()) }),
]);
export type Citation = v.InferOutput<typeof Citation>;
export type Absence = Extract<Citation, { absent: string }>;

/** A citation as people see it. Cited lines have their place in today's file. */
export type Cited = Evidence & { endLine?: number };

export interface Sources {
  code: TrackedCode;
  /** By the name that a reader knows it by. */
  notes: ReadonlyMap<string, Note>;
}

export interface Row {
  line: number;
  text: string;
}

/** The lines that are not blank, in the form in which they are cited. */
export const rowsOf = rememberingEach((lines: readonly string[]): Row[] =>
  lines.flatMap((text, at) => (text.trim() === '' ? [] : { line: at + 1, text: collapsed(text) })),
);

/** Each place where the cited lines stand. */
export function placesOf(lines: readonly string[], quote: string): { line: number; endLine: number }[] {
  const [rows, wanted] = [rowsOf(lines), quote.split('\n')];
  return rows.flatMap(({ line }, at) =>
    wanted.every((text, offset) => rows[at + offset]?.text === text)
      ? { line, endLine: rows[at + wanted.length - 1]?.line ?? line }
      : [],
  );
}

/** `MAX = 5` does not stand in `MAX = 50`, nor `resolve` in `resolveRefs`. */
export function asWholeWords(text: string): RegExp {
  const before = /^\w/.test(text) ? String.raw`(?<!\w)` : '';
  const after = /\d$/.test(text) ? String.raw`(?!\w|\.\d)` : /\w$/.test(text) ? String.raw`(?!\w)` : '';
  return new RegExp(before + escapeRegExp(text) + after, 'g');
}

export function childrenOf(files: PathSet, folder: string): string[] {
  const below = folder === '' ? files.paths : files.below(folder).map(path => path.slice(folder.length + 1));
  return [...new Set(below.map(path => path.replace(/\/.*/, '/')))];
}

/** Where what is called absent is after all. `candidates` are the files that may hold its text. */
export function whereItStands(
  code: TrackedCode,
  { absent, in: within }: Absence,
  candidates: readonly string[],
): { path: string; line?: number } | undefined {
  const { files, history } = code.repo;
  const isInScope = (path: string): boolean => within === undefined || isUnder(path, within);
  const name = absent.replace(/^\.\/|\/$/g, '');
  const path = files.endingWith(name).find(each => isInScope(each) && each !== within);
  if (path !== undefined) return { path };
  // A file that was removed is absent, though a changelog may still name it.
  if (/[./]/.test(absent) && history.paths.endingWith(name).some(isInScope)) return undefined;
  const pattern = asWholeWords(collapsed(absent));
  for (const each of candidates.filter(isInScope)) {
    const row = rowsOf(code.rawLines(each)).find(({ text }) => text.search(pattern) >= 0);
    if (row) return { path: each, line: row.line };
  }
  return undefined;
}

/** What git is asked for, so that spacing cannot hide a text. */
export const longestWord = (text: string): string =>
  text.split(/\s+/).reduce((longest, word) => (word.length > longest.length ? word : longest));

/** For each list of citations, how it reads today; nothing, if one of them no longer holds. `head` is HEAD back then. */
export async function recheck(
  sources: Sources,
  lists: readonly { evidence: readonly Citation[]; head?: string }[],
): Promise<(Cited[] | undefined)[]> {
  const all = lists.flatMap(({ evidence }) => evidence);
  const isInPlace = new Map(all.filter(each => 'quote' in each).map(each => [each, citedIn(sources, each, each.file)]));
  const sought = all.flatMap(each => {
    if ('absent' in each) return longestWord(each.absent);
    return 'quote' in each && !isInPlace.get(each) ? longestWord(each.quote) : [];
  });
  const candidates = await sources.code.candidatesFor([...new Set(sought)]).catch((error: unknown) => {
    if (!(error instanceof NoSearch)) throw error;
  });

  const today = async (citation: Citation, head?: string): Promise<Cited | undefined> => {
    if ('quote' in citation) return isInPlace.get(citation) ?? movedAway(sources, citation, candidates ?? [], head);
    if ('commit' in citation) {
      const commit = sources.code.repo.history.commit(citation.commit);
      return commit && { quote: commit.subject, commit: commit.id };
    }
    if ('exists' in citation) return stillExists(sources.code, citation);
    if (!candidates || whereItStands(sources.code, citation, candidates)) return undefined;
    return { quote: `${excerpt(citation.absent)} is not in ${citation.in ?? 'the project'}.` };
  };
  return Promise.all(
    lists.map(async ({ evidence, head }) => {
      const cited = await Promise.all(evidence.map(citation => today(citation, head)));
      return cited.every(each => each !== undefined) ? cited : undefined;
    }),
  );
}

/** Of equal lines nobody knows which was meant, so none of them may go. */
function citedIn({ code, notes }: Sources, { quote, times }: CitedLines, path: string): Cited | undefined {
  const note = notes.get(path);
  const places = placesOf(note?.lines ?? (code.repo.files.hasFile(path) ? code.rawLines(path) : []), quote);
  const [first] = places;
  return first && places.length >= times
    ? { quote, file: note?.file ?? absolutePath(code.repo, path), ...first }
    : undefined;
}

/** Lines have moved if one other file has them now, and did not have them when they were cited. */
async function movedAway(
  sources: Sources,
  cited: CitedLines,
  candidates: readonly string[],
  head = '',
): Promise<Cited | undefined> {
  const { repo } = sources.code;
  const then = repo.history.commit(head);
  if (!then || sources.notes.has(cited.file)) return undefined;
  const holders = candidates.filter(path => citedIn(sources, cited, path) && sources.code.isCode(path));
  const before = holders.map(path => repo.history.blobAt(path, { time: then.time, commit: then.id }));
  const texts = await readBlobs(repo, before);
  const isNew = (blob?: string): boolean =>
    blob === undefined || (texts.has(blob) && placesOf(linesOf(texts.get(blob) ?? ''), cited.quote).length === 0);
  const [only, other] = holders.filter((_, at) => isNew(before[at]));
  return only !== undefined && other === undefined ? citedIn(sources, cited, only) : undefined;
}

function stillExists(code: TrackedCode, cited: Extract<Citation, { exists: string }>): Cited | undefined {
  const { exists, children } = cited;
  if (children === undefined)
    return code.repo.files.hasFile(exists)
      ? { quote: `${exists} exists.`, file: absolutePath(code.repo, exists) }
      : undefined;
  return childrenOf(code.files, exists).length === children
    ? { quote: `${exists}/ holds ${plural(children, 'file or folder', 'files and folders')}.` }
    : undefined;
}
