/** A restore of several files is shown before it is made, and only what was shown is made. */
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { NightjarError } from '../base/errors';
import { plural, splitLines } from '../base/text';
import { matchLines } from '../edits/match';
import type { FileTexts } from '../edits/weaves';
import type { Project } from '../project/project';
import { displayPath } from '../project/site';
import { readContent } from '../state/content';
import { diffOf, type FileDiff } from '../state/proposal';
import type { Outcome } from './outcome';
import { transact } from './writer/transact';
import { Transaction } from './writer/transaction';

export type Restored = Outcome['done'][number] & {
  /** Files that stay as they are, since their stored version is missing or damaged. */
  unreadable?: string[];
};

/** What a restore would change. The three lists are in the same order. */
export interface ShownRestore {
  title: string;
  texts: FileTexts[];
  diffs: FileDiff[];
  effects: { file: string; shownDir: string; effect: string }[];
}

/** Is asked before more than one file is restored, or with `askAlways` before any. After a no, a restore gives nothing. */
export type ConfirmRestore = (shown: ShownRestore) => Promise<boolean>;

export interface RestoreOptions {
  confirm?: ConfirmRestore;
  askAlways?: boolean;
}

type PlanRestore = (transaction: Transaction) => Restored;

export function previewOf(project: Project, plan: PlanRestore): ShownRestore {
  const trial = new Transaction(project);
  const { title } = plan(trial);
  const texts = changesOf(trial);
  const effects = texts.map(each => ({
    file: each.file,
    shownDir: displayPath(project, path.dirname(each.file)),
    effect: describeFile(each),
  }));
  return { title, texts, diffs: texts.map(each => diffOf(project, each)), effects };
}

/** What a restore does to a file, in words that follow its name. */
function describeFile({ before, after }: FileTexts): string {
  if (before === undefined) return 'comes back';
  if (after === undefined) return 'goes to the archive';
  const [now, then] = [splitLines(before), splitLines(after)];
  const kept = matchLines(now, then).size;
  return `gains ${plural(then.length - kept, 'line')}, loses ${now.length - kept}`;
}

export async function restoreAsShown(
  project: Project,
  plan: PlanRestore,
  { confirm, askAlways }: RestoreOptions,
): Promise<Restored | undefined> {
  if (!confirm) return transact(project, plan);
  const shown = previewOf(project, plan);
  if ((askAlways || shown.texts.length > 1) && !(await confirm(shown))) return undefined;
  return transact(project, transaction => {
    const restored = plan(transaction);
    if (isDeepStrictEqual(changesOf(transaction), shown.texts)) return restored;
    throw new NightjarError('Memory has changed meanwhile, so nothing was restored. Try again.');
  });
}

function changesOf(transaction: Transaction): FileTexts[] {
  return transaction.changedFiles().map(file => ({
    file,
    before: readContent(file)?.bytes.toString(),
    after: transaction.content(file)?.bytes.toString(),
  }));
}
