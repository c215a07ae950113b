import { groupBy } from '../../base/collections';
import type { Entry } from '../../memory/types';
import type { Snapshot } from '../snapshot';
import type { Dispute } from './disputes';
import { verdictOn } from './verdict';

/** One entry in doubt, with all that speak against it. */
export interface Case {
  entry: Entry;
  opponents: [Entry, ...Entry[]];
  /** The dispute with the first opponent. */
  dispute: Dispute;
  /** Why the first opponent is better backed. Absent where nothing tells. */
  reason?: string;
}

export function casesOf(snapshot: Snapshot): Case[] {
  const judged = snapshot.pairs.disputes
    .map(dispute => {
      const { loser = dispute.b, winner = dispute.a, reason } = verdictOn(snapshot, dispute) ?? {};
      return { loser, winner, dispute, reason };
    })
    .sort((x, y) => Number(y.reason !== undefined) - Number(x.reason !== undefined));
  return [...groupBy(judged, ({ loser }) => loser)].map(([entry, [{ winner, dispute, reason }, ...others]]) => ({
    entry,
    opponents: [winner, ...others.map(other => other.winner)],
    dispute,
    reason,
  }));
}
