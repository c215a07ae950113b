import type { Replay } from '../guards/replay';
import { colors, plain } from './output';

/** `summary` is the replay in words. */
export function renderReplay(summary: string, { examples }: Replay): string[] {
  const where = (session = '', line = 1): string => colors.dim(plain(`(session ${session.slice(0, 8)}, line ${line})`));
  return [summary, ...examples.map(({ quote, session, line }) => `  ${plain(quote)} ${where(session, line)}`)];
}
