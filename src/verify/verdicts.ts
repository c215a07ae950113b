/** Verdicts as they are stored, and those among them that stand today. None is ever marked as expired: it is rechecked. */
import * as v from 'valibot';
import { DAY_MS, dayOf } from '../base/dates';
import { contentId } from '../base/hash';
import { MASK } from '../base/secrets';
import { excerpt } from '../base/text';
import { markdownAt, overlap } from '../memory/places';
import type { Lines, Note, Place } from '../memory/types';
import { displayPath, type Project } from '../project/project';
import { readStored, type StoredFile } from '../project/stored';
import type { Snapshot } from '../snapshot/snapshot';
import { updateStored } from '../state/lock';
import { withNumberOf } from '../text/list-markers';
import { Citation, recheck, type Cited, type Sources } from './citations';
import { statementsOf, type Statement } from './statements';
import { TrackedCode } from './tracked-code';

export const VERDICT_KINDS = ['holds', 'false', 'spent', 'repeats', 'unknown'] as const;

const StoredVerdict = v.object({
  /** Of the statements that it is about, in order. */
  keys: v.array(v.string()),
  verdict: v.picklist(VERDICT_KINDS),
  why: v.string(),
  evidence: v.array(Citation),
  /** `text` takes the place of `lines` lines, from `above` lines over the first statement. `was` is their id. */
  rewrite: v.optional(v.object({ text: v.string(), above: v.number(), lines: v.number(), was: v.string() })),
  /** The keys of the findings that doubted these statements, and that the reader therefore knew of. */
  doubts: v.array(v.string()),
  by: v.picklist(['model', 'person']),
  day: v.string(),
  head: v.optional(v.string()),
});
export type StoredVerdict = v.InferOutput<typeof StoredVerdict>;

export const VERDICTS: StoredFile<StoredVerdict[]> = {
  name: 'verdicts.json',
  version: 1,
  schema: v.array(StoredVerdict),
  empty: () => [],
};

/** A verdict that does not stand is kept until it is this old, since another branch or an undo may bring its lines back. */
const DAYS_KEPT = 90;

export interface Verdict extends Pick<StoredVerdict, 'verdict' | 'why' | 'doubts' | 'by' | 'day'> {
  /** All in one note, in order. */
  statements: [Statement, ...Statement[]];
  evidence: Cited[];
  rewrite?: Lines & { lines: string[] };
  stored: StoredVerdict;
}

export interface Verdicts {
  all: Verdict[];
  of: (statement: Statement) => Verdict | undefined;
  /** Of the first statement on these lines that has one. */
  at: (place: Place) => Verdict | undefined;
}

type Context = Pick<Snapshot, 'repo' | 'notes'>;

/** An import that makes no claims, such as `@package.json` or `@.env`, is code: evidence, or withheld. */
export function sourcesOf({ repo, notes }: Context): Sources {
  const named = [...notes.values()]
    .filter(found => statementsOf(found).length > 0)
    .map(({ note }) => [displayPath(repo.project, note.file), note] as const);
  return { code: new TrackedCode(repo, notes), notes: new Map(named) };
}

/** A step keeps it when it is numbered anew. */
export function linesId(note: Pick<Note, 'lines'>, lines: Lines): string {
  return contentId(withNumberOf('0. ', markdownAt(note, lines)));
}

/** A `Gather`. It needs no model and no network. */
export async function gatherVerdicts(context: Context, sources?: Sources): Promise<Verdicts> {
  const stored = readStored(context.repo.project, VERDICTS);
  const byKey = new Map(stored.length > 0 ? [...context.notes.values()].flatMap(statementsOf).map(keyed) : []);
  const present = stored.filter(({ keys }) => keys.some(key => byKey.has(key)));
  const evidence = present.length > 0 ? await recheck(sources ?? sourcesOf(context), present) : [];

  const standing = new Map<string, Verdict>();
  for (const [at, each] of [...present.entries()].reverse()) {
    const [first, ...rest] = each.keys.flatMap(key => (standing.has(key) ? [] : (byKey.get(key) ?? [])));
    const verdict = first && evidence[at] && placed(context, each, [first, ...rest], evidence[at]);
    for (const { key } of verdict?.statements ?? []) standing.set(key, verdict as Verdict);
  }
  const of = ({ key }: Statement): Verdict | undefined => standing.get(key);
  return {
    all: [...new Set(standing.values())].reverse(),
    of,
    at(place) {
      const found = standing.size > 0 ? context.notes.get(place.file) : undefined;
      const judged = found && statementsOf(found).find(each => overlap(each, place) && of(each));
      return judged && of(judged);
    },
  };
}

const keyed = (statement: Statement): [string, Statement] => [statement.key, statement];

/** A rewrite is of its very lines, so any change to them ends the verdict. So does a purge that has masked it. */
function placed(
  { notes }: Context,
  stored: StoredVerdict,
  statements: Verdict['statements'],
  evidence: Cited[],
): Verdict | undefined {
  const { verdict, why, doubts, by, day, rewrite, keys } = stored;
  const common = { verdict, why, doubts, by, day, statements, evidence, stored };
  if (!rewrite) return common;
  const line = statements[0].line - rewrite.above;
  const range = { line, endLine: line + rewrite.lines - 1 };
  const note = notes.get(statements[0].file)?.note;
  const isWhole = note && statements.length === keys.length && linesId(note, range) === rewrite.was;
  return isWhole && !rewrite.text.includes(MASK)
    ? { ...common, rewrite: { ...range, lines: withNumberOf(note.lines[line - 1] ?? '', rewrite.text).split('\n') } }
    : undefined;
}

/** The fresh ones take the place of those that stand. Of two about one statement, the later counts. */
export function recordVerdicts(project: Project, standing: Verdicts, fresh: readonly StoredVerdict[]): void {
  if (fresh.length === 0) return;
  const judged = new Set(fresh.flatMap(({ keys }) => keys));
  const stands = new Set(standing.all.map(({ stored }) => JSON.stringify(stored)));
  const oldest = dayOf(project.surroundings.now().getTime() - DAYS_KEPT * DAY_MS);
  const whatStays = (old: StoredVerdict): StoredVerdict | [] => {
    if (!stands.has(JSON.stringify(old))) return old.day >= oldest ? old : [];
    const keys = old.keys.filter(key => !judged.has(key));
    return keys.length === 0 || (old.rewrite && keys.length < old.keys.length) ? [] : { ...old, keys };
  };
  updateStored(project, VERDICTS, all => [...all.flatMap(whatStays), ...fresh]);
}

/** The reason of an `unknown` that is recorded for a reader who has twice failed to give a verdict. */
export const UNREAD = 'The reader gave no verdict that passed the gate.';

/** Whether a reader was shown the finding, and found the entry neither false nor true. */
export function wasWeighed(verdict: Verdict | undefined, { key }: { key: string }): boolean {
  return verdict?.verdict === 'unknown' && verdict.why !== UNREAD && verdict.doubts.includes(key);
}

/** Whether the verdict wants its statements out of memory, with nothing in their place. */
export function wantsOut(verdict: Verdict | undefined): boolean {
  return verdict !== undefined && !verdict.rewrite && verdict.verdict !== 'holds' && verdict.verdict !== 'unknown';
}

/** The reader's reason, and the first thing that it cites. */
export function describeFalsehood(project: Project, { why, evidence }: Verdict): string {
  const { quote = '', file, line, commit } = evidence[0] ?? {};
  const lineReads = file !== undefined && line !== undefined && `${displayPath(project, file)}:${line} reads: `;
  const source = commit === undefined ? lineReads || '' : `See commit ${commit.slice(0, 7)}: `;
  return `${(why || 'This is not so').replace(/(?<![.!?。])$/, '.')} ${source}${excerpt(quote, 120)}`;
}
