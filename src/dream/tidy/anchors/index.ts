import { staleAnchors } from '../../../checks/stale';
import { noteAt } from '../../../checks/snapshot';
import { placeKey } from '../../../memory/places';
import type { Planner } from '../planner';
import { isTouchedBy, type Flagged } from './flagged';
import { planGone } from './gone';
import { planMoved } from './moved';
import { planOutdated } from './outdated';

const RULES = new Set(['stale-path', 'stale-symbol']);

/** From the largest edit to the smallest: whole notes and sections, then entries, then names. */
export const planAnchors: Planner = (snapshot, findings, earlier) => {
  const byPlace = new Map(findings.filter(({ rule }) => RULES.has(rule)).map(each => [placeKey(each), each]));
  const flagged = staleAnchors(snapshot).flatMap((anchor): Flagged[] => {
    const finding = byPlace.get(placeKey(anchor));
    return finding && noteAt(snapshot, anchor).note.writable ? [{ ...anchor, finding }] : [];
  });
  // In memory that two projects share, what this one lacks may be the other's.
  const gone = flagged.filter(anchor => anchor.state !== 'moved' && !noteAt(snapshot, anchor).store.shared);

  const outdated = planOutdated(snapshot, gone);
  const isArchived = isTouchedBy(outdated);
  const removals = [
    ...outdated,
    ...planGone(
      snapshot,
      gone.filter(anchor => !isArchived(anchor)),
    ),
  ];

  // Lines that another proposal edits wait for it by themselves, so that the rest can be accepted in bulk.
  const moved = flagged.filter(({ state }) => state === 'moved');
  const waits = isTouchedBy([...earlier, ...removals]);
  return [
    ...removals,
    ...planMoved(
      snapshot,
      moved.filter(anchor => !waits(anchor)),
    ),
    ...planMoved(snapshot, moved.filter(waits)),
  ];
};
