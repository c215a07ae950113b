import { groupBy, uniqueBy } from '../../../base/collections';
import { commitEvidence, type Finding } from '../../../checks/rule';
import { noteAt, type Snapshot } from '../../../checks/snapshot';
import { tell, type StaleAnchor } from '../../../checks/stale';
import { possibleChanges, type Change, type Draft } from '../../../edits/draft';
import { holds } from '../../../memory/places';
import { harmOfFalse, quoteLine } from '../changes';

/** An anchor that is out of date, with the finding about it where there is one. */
export type Flagged = StaleAnchor & { finding?: Finding };

const MAX_NAMED = 3;
const MAX_QUOTES = 8;

/** What every proposal about these anchors has: the commits and the lines as evidence. */
export function aboutAnchors(
  snapshot: Snapshot,
  anchors: readonly Flagged[],
): Pick<Draft, 'phase' | 'evidence' | 'harm' | 'findings'> {
  const commits = uniqueBy(anchors, ({ cause }) => cause.commit?.id).flatMap(({ cause }) =>
    commitEvidence(cause.commit),
  );
  const lines = uniqueBy(anchors, ({ file, line }) => `${line} ${file}`).slice(0, MAX_QUOTES);
  return {
    phase: 'tidy',
    evidence: [...commits.slice(0, MAX_NAMED), ...lines.map(at => quoteLine(noteAt(snapshot, at).note, at.line))],
    harm: harmOfFalse(snapshot, anchors),
    findings: [...new Set(anchors.flatMap(({ finding }) => finding?.key ?? []))],
  };
}

export const distinct = (anchors: readonly Flagged[]): Flagged[] => uniqueBy(anchors, tell);

/** A sentence for each of the first few things that happened. */
export function whatHappened(anchors: readonly Flagged[]): string {
  const all = distinct(anchors);
  const told = all.slice(0, MAX_NAMED).map(anchor => `${tell(anchor)}.`);
  return [...told, ...(all.length > MAX_NAMED ? [`Likewise ${all.length - MAX_NAMED} more.`] : [])].join(' ');
}

/** Tells whether any of the drafts might rewrite or remove a line. */
export function isTouchedBy(drafts: readonly Draft[]): (place: { file: string; line: number }) => boolean {
  return isChangedBy(drafts.flatMap(possibleChanges));
}

export function isChangedBy(changes: readonly Change[]): (place: { file: string; line: number }) => boolean {
  const byFile = groupBy(changes, ({ file }) => file);
  return ({ file, line }) =>
    (byFile.get(file) ?? []).some(
      change => change.op === 'remove' || (change.op === 'replace' && holds(change, { line })),
    );
}

const MAX_NAME_LENGTH = 36;

/** A long path would push the rest of a title out of view. */
export function shortName(name: string): string {
  return name.length > MAX_NAME_LENGTH ? name.split('/').slice(-2).join('/') : name;
}
