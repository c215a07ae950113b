/** Points entries at where their code is now. */
import { groupBy, uniqueBy } from '../../../base/collections';
import { plural } from '../../../base/text';
import { noteAt, type Snapshot } from '../../../checks/snapshot';
import type { Draft } from '../../../edits/draft';
import { placeKey } from '../../../memory/places';
import { rewriteWords } from '../words';
import { aboutAnchors, distinct, shortName, whatHappened, type Flagged } from './flagged';

/** One proposal for each commit that moved things, and one for each file whose lines have drifted. */
export function planMoved(snapshot: Snapshot, moved: readonly Flagged[]): Draft[] {
  const causeOf = ({ cause: { kind, commit, from } }: Flagged): string =>
    `${kind} ${kind === 'drifted' ? from : (commit?.id ?? '')}`;
  const groups = groupBy(
    moved.filter(({ cause }) => cause.rewrite),
    causeOf,
  );
  return [...groups.values()].map(group => {
    const isDrift = group[0].cause.kind === 'drifted';
    const changes = [...groupBy(uniqueBy(group, placeKey), ({ file }) => file).values()].flatMap(inNote =>
      rewriteWords(
        noteAt(snapshot, inNote[0]).note,
        inNote.flatMap(({ cause }) => cause.rewrite ?? []),
      ),
    );
    return {
      ...aboutAnchors(snapshot, group),
      kind: isDrift ? 'repin-anchor' : 'move-anchor',
      title: titleOf(group),
      why: whatHappened(group),
      // Where a symbol or a line went is inferred, and the sentence around it may be about more.
      bulk: group.every(({ cause }) => cause.kind === 'renamed' && cause.doubt === undefined),
      changes,
    };
  });
}

function titleOf(group: [Flagged, ...Flagged[]]): string {
  const { kind, from, to = '' } = group[0].cause;
  const count = distinct(group).length;
  if (kind === 'drifted') return `Re-pin ${plural(count, 'line number')} in ${from}`;
  return `${shortName(from)} → ${shortName(to)}${count > 1 ? `, and ${count - 1} more` : ''}`;
}
