import path from 'node:path';
import type { Api } from '../app/api';
import type { ShownChange } from '../app/history';
import type { Archived, FileDiff, Succession, Vanished } from '../app/types';
import { dayOf, minuteOf } from '../base/dates';
import { NightjarError, UNREADABLE } from '../base/errors';
import { excerpt, plural } from '../base/text';
import { colors, plain, shownPath, warn } from './output';
import { renderDiffs } from './render-proposal';

export function renderHistory(changes: readonly ShownChange[], total = changes.length): string[] {
  if (total === 0) return ['Nothing is recorded yet.'];
  const older = total - changes.length;
  return [
    ...changes.flatMap(renderChange),
    ...(older > 0 ? [colors.dim(`${plural(older, 'older change')}; --limit shows more.`)] : []),
  ];
}

function renderChange({ id, at, by, title, why, undone, files }: ShownChange): string[] {
  const diffs = renderDiffs(files.filter(file => 'diff' in file));
  const headline = [colors.yellow(id), colors.dim(minuteOf(at)), by.padEnd(8), plain(title)].join('  ');
  const details = diffs.length === 0 ? [] : [...(why ? [plain(why)] : []), ...diffs, ''];
  return [undone ? `${headline} ${colors.dim('(undone)')}` : headline, ...details];
}

export function renderNews(since: string | undefined, files: readonly FileDiff[]): string[] {
  const when =
    since === undefined ? 'since Nightjar first saw this memory' : `since you last looked, ${minuteOf(since)}`;
  const what = files.length === 0 ? 'Nothing has changed' : `${plural(files.length, 'note')} changed`;
  return [colors.bold(`${what} outside Nightjar ${when}.`), ...renderDiffs(files)];
}

export function renderVanished(vanished: Vanished | undefined): string[] {
  return vanished ? ['', colors.red(plain(vanished.message)), plain(restoreAdvice(vanished))] : [];
}

function restoreAdvice({ folder, change }: Vanished): string {
  return `\`nightjar history restore "${folder}" --before ${change}\` brings back only what is missing.`;
}

export function renderArchive(archive: readonly Archived[]): string[] {
  if (archive.length === 0) return ['Nothing found in the archive.'];
  return archive.flatMap(item => [
    `${colors.yellow(item.id)}  ${colors.dim(dayOf(item.at))}  ${plain(excerpt(gistOf(item)))}`,
    `${' '.repeat(24)}${item.quarantined ? colors.red('In quarantine. ') : ''}${colors.dim(plain(item.reason))}`,
  ]);
}

/** A whole note goes by its name and its body, since its first lines are front matter. */
function gistOf({ file, text, wholeNote, unreadable }: Archived): string {
  if (unreadable) return `${path.basename(file)}: ${UNREADABLE}`;
  return wholeNote ? `${path.basename(file)}: ${text.replace(/^---\n[^]*?\n---(?:\n|$)/, '')}` : text;
}

export function renderArchived(item: Archived, successors: readonly Succession[]): string[] {
  const where = ({ file, line }: Partial<Succession>): string =>
    file === undefined ? '' : plain(shownPath(file)) + (line === undefined ? '' : `:${line}`);
  return [
    `${colors.yellow(item.id)}  left ${where(item)} on ${dayOf(item.at)}`,
    plain(item.reason),
    '',
    plain(item.unreadable ? UNREADABLE : item.text),
    ...successors.flatMap(next => [
      '',
      colors.bold('Replaced by ') +
        colors.dim(next.archived === undefined ? where(next) : `${next.archived}, archived too`),
      plain(next.text),
    ]),
  ];
}

export async function warnOfVanished(api: Api): Promise<void> {
  try {
    const vanished = await api.check.vanished();
    if (vanished) warn(`${vanished.message} ${restoreAdvice(vanished)} \`nightjar history new\` shows what went.`);
  } catch (error) {
    // A damaged history must not keep the findings from being shown.
    if (!(error instanceof NightjarError)) throw error;
    warn(error.message);
  }
}
