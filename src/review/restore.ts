/** Bringing back earlier versions from the history. Each restore is journalled and can be undone. */
import { isUtf8 } from 'node:buffer';
import { groupBy, uniqueBy } from '../base/collections';
import { ifPossible, NightjarError } from '../base/errors';
import { isInside } from '../base/paths';
import { plural, splitLines } from '../base/text';
import type { Lines } from '../memory/types';
import { displayPath, type Project } from '../project/project';
import { textIfKept, unreadableCopy } from '../state/blobs';
import { loadContent, sameBytes } from '../state/content';
import { checkoutFinder, netChanges, readEntries, type FileChange } from '../state/journal';
import { findChange } from './history';
import { isReadOnlyLink, placeToRestore } from './linked-notes';
import { withTextBack } from './losses/cut-text';
import type { NoteLoss } from './losses/open-losses';
import { findLoss } from './losses/vanished';
import { restoreAsShown, type Restored, type RestoreOptions } from './restore-preview';
import { refuseIf, type Planned, type Transaction } from './writer/transaction';

/** `load` throws if a stored version cannot be read. */
interface Wanted {
  file: string;
  load: () => Planned & { retires?: Lines[] };
}

/**
 * Gives a note, or every note in a folder, the bytes that it had before a change in the history; by default, before the
 * last change to it. Notes that were written since go to the archive. Given the id of a loss, it brings back only what
 * is missing.
 */
export async function restoreVersion(
  project: Project,
  target: string,
  before?: string,
  options: RestoreOptions = {},
): Promise<Restored | undefined> {
  const loss = before === undefined ? undefined : await findLoss(project, before);
  const losses = loss?.losses.filter(({ file }) => isInside(target, file));
  const plan = (transaction: Transaction): Restored =>
    losses ? rescue(transaction, losses) : rollBack(transaction, target, before);
  return restoreAsShown(project, plan, options);
}

function rollBack(transaction: Transaction, target: string, id?: string): Restored {
  const { project } = transaction;
  const name = displayPath(project, target);
  const entries = readEntries(project).filter(({ action }) => action !== 'baseline');
  const checkoutOf = checkoutFinder(project, entries);
  // A folder may hold other worktrees. They go back only if they are what was asked for.
  const isTarget = ({ file }: FileChange): boolean =>
    isInside(target, file) && [project.checkout, checkoutOf(target)].includes(checkoutOf(file));
  const first = id === undefined ? entries.findLast(({ files }) => files.some(isTarget)) : findChange(entries, id);
  if (!first) throw new NightjarError(`The history has no earlier version of ${name}.`);

  const changes = netChanges(entries.slice(entries.indexOf(first)))
    .filter(isTarget)
    .filter(({ file }) => file === target || !isReadOnlyLink(project, file));
  const wanted = changes.map(({ file, before }): Wanted => {
    const retires = before ? [] : allLines(transaction, file);
    return { file, load: () => ({ file, after: loadContent(project, before), retires }) };
  });
  const title = (): string => `Restore ${name} as it was before "${first.title}"`;
  return write(transaction, wanted, title, `${name} is already as it was then.`);
}

function rescue(transaction: Transaction, losses: readonly NoteLoss[]): Restored {
  const { project } = transaction;
  const wanted = [...groupBy(losses, ({ file }) => file)].map(([file, own]): Wanted => {
    const [deleted, cut] = ['deleted', 'cut'].map(kind => own.find(loss => loss.kind === kind));
    const load: Wanted['load'] = () => {
      const present = transaction.content(file);
      const now = present ?? loadContent(project, deleted?.version);
      const whole = loadContent(project, cut?.version);
      if (!whole || !now) return { file, after: now };
      // A text that is not UTF-8 is never edited, so it comes back as it was.
      if (!isUtf8(whole.bytes)) return { file, after: whole, retires: allLines(transaction, file) };
      const lost = (cut?.later ?? []).reduce(
        (all, version) => withTextBack(file, all, textIfKept(project, version) ?? '').text,
        whole.bytes.toString(),
      );
      const { text, placeholders } = withTextBack(file, lost, now.bytes.toString());
      const retires = present ? placeholders.map(line => ({ line, endLine: line })) : [];
      return { file, after: { ...now, bytes: Buffer.from(text), modifiedMs: whole.modifiedMs }, retires };
    };
    return { file, load };
  });
  const edited = losses.filter(({ kind, file }) => kind === 'cut' && transaction.content(file));
  refuseIf(transaction.refusal(edited.map(({ file }) => file)));
  const title = (count: number): string => `Restore what vanished from ${plural(count, 'note')}`;
  return write(transaction, wanted, title, 'Nothing of that loss is missing any more.');
}

function allLines({ weaves }: Transaction, file: string): Lines[] {
  const text = weaves.text(file);
  return text === undefined ? [] : [{ line: 1, endLine: splitLines(text).length }];
}

function placed<T extends Planned>(project: Project, planned: T): T {
  const { after } = planned;
  const file = placeToRestore(project, planned.file);
  return after && file !== planned.file ? { ...planned, file, after: { ...after, link: undefined } } : planned;
}

/** A version that cannot be read does not hold up the others. */
function write(
  transaction: Transaction,
  wanted: readonly Wanted[],
  titleFor: (count: number) => string,
  ifNone: string,
): Restored {
  const loaded = wanted.map(({ load }) => ifPossible(() => placed(transaction.project, load())));
  const lost = wanted.filter((_, at) => !loaded[at]);
  const differing = loaded.flatMap(each =>
    each && !sameBytes(transaction.content(each.file), each.after) ? each : [],
  );
  const contents = uniqueBy(differing, ({ file }) => file);
  const files = contents.map(({ file }) => file);
  if (files.length === 0) throw new NightjarError(lost[0] ? unreadableCopy(transaction.project, lost[0].file) : ifNone);
  refuseIf(transaction.refusalToRestore(files));

  const title = titleFor(files.length);
  const retired = contents.flatMap(({ file, retires = [] }) => retires.map(at => ({ file, ...at, reason: title })));
  const id = transaction.replace({ action: 'restore', title, retired }, contents);
  return { id, title, files, ...(lost.length > 0 && { unreadable: lost.map(({ file }) => file) }) };
}
