import type { Changed, Hit, Replay } from '../app/types';
import { dayOf } from '../base/dates';
import { excerpt } from '../base/text';
import { colors, plain, shownPath } from './output';

const TEXT_LENGTH = 240;

export function renderChanged({ id, title }: Pick<Changed, 'id' | 'title'>): string[] {
  if (id === undefined) return ['Nothing to change.'];
  return [`${colors.green('Done:')} ${plain(title)}  ${colors.dim(`\`nightjar undo ${id}\` takes it back.`)}`];
}

export function renderHit({ file, line, text, trail, archived, whyFalse }: Hit): string[] {
  const place = plain(`${shownPath(file)}:${line}`);
  const remark = archived ? `archived ${dayOf(archived.at)} as ${archived.id}: ${archived.reason}` : trail.join(' › ');
  return [
    `${colors.underline(place)}  ${colors.dim(plain(remark))}`,
    `  ${plain(excerpt(text, TEXT_LENGTH))}`,
    ...(whyFalse === undefined ? [] : [`  ${colors.red('False:')} ${plain(whyFalse)}`]),
  ];
}

/** `summary` is the replay in words. */
export function renderReplay(summary: string, { examples }: Replay): string[] {
  const where = (session = '', line = 1): string => colors.dim(plain(`(session ${session.slice(0, 8)}, line ${line})`));
  return [summary, ...examples.map(({ quote, session, line }) => `  ${plain(quote)} ${where(session, line)}`)];
}
