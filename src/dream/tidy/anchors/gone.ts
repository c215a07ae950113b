/** Entries about code that is gone: one proposal for each commit that removed some, across notes. */
import { groupBy } from '../../../base/collections';
import { plural } from '../../../base/text';
import { ridersOf } from '../../../checks/pairs/standing';
import { noteAt, type Snapshot } from '../../../checks/snapshot';
import type { Change, Draft } from '../../../edits/draft';
import type { Entry } from '../../../memory/types';
import { takeOut } from '../pairs/entries';
import { mend, type Mending } from './dead-part';
import { aboutAnchors, isChangedBy, shortName, whatHappened, type Flagged } from './flagged';

interface Case {
  dead: [Flagged, ...Flagged[]];
  mending: Mending;
}

export function planGone(snapshot: Snapshot, gone: readonly Flagged[]): Draft[] {
  const anchorsByNote = groupBy(snapshot.anchors, ({ file }) => file);
  const cases = [...groupBy(gone, ({ entry }) => entry).values()].flatMap((dead): Case[] => {
    const mending = mend(snapshot, dead, anchorsByNote.get(dead[0].file) ?? []);
    return mending ? [{ dead, mending }] : [];
  });
  const leaving = cases.flatMap(({ mending }) => leavingOf(snapshot, mending));
  const leavesWithAnother = ({ dead: [{ file, entry }], mending }: Case): boolean =>
    leaving.some(
      other =>
        other.file === file &&
        !(mending.verb === 'archive' && other === mending.entry) &&
        other.line <= entry.line &&
        entry.line <= other.blockEndLine,
    );
  // An entry that lost names to several commits is mended once, with the first.
  const groups = groupBy(
    cases.filter(each => !leavesWithAnother(each)),
    ({ dead: [{ cause }] }) => cause.commit?.id ?? cause.from,
  );
  return [...groups.values()].map(group => toDraft(snapshot, group));
}

function leavingOf(snapshot: Snapshot, mending: Mending): Entry[] {
  if (mending.verb !== 'archive') return [];
  const { entry } = mending;
  return [entry, ...ridersOf({ note: noteAt(snapshot, entry).note, entry })];
}

function toDraft(snapshot: Snapshot, group: Case[]): Draft {
  const dead = group.flatMap(each => each.dead);
  const happened = whatHappened(dead);
  const leaving = group.flatMap(({ mending }) => leavingOf(snapshot, mending));
  const removals = takeOut(snapshot, leaving, { reason: happened });
  // A note that is emptied takes its index line along, which then needs no mending of its own.
  const isRemoved = isChangedBy(removals);
  const needed = group.filter(({ mending, dead: [at] }) => mending.verb === 'archive' || !isRemoved(at));
  const changes: Change[] = [
    ...removals,
    ...needed.flatMap(({ mending }) => (mending.verb === 'archive' ? [] : mending.changes)),
  ];
  const verbs = groupBy(needed, ({ mending }) => mending.verb);
  const outcome = [...verbs].map(([verb, { length }]) => OUTCOMES[verb](plural(length, 'entry', 'entries'))).join(' ');
  const [first, ...others] = new Set(dead.map(({ cause }) => shortName(cause.from)));
  const names = others.length > 1 ? `${first ?? ''} and ${others.length} more` : [first, ...others].join(' and ');
  return {
    ...aboutAnchors(snapshot, dead),
    kind: 'drop-anchor',
    title: verbs.size === 1 && verbs.has('mark') ? `Mark ${names} as gone` : `Take ${names} out of memory`,
    why: `${happened} ${outcome}`,
    bulk: false,
    changes,
  };
}

const OUTCOMES: Record<Mending['verb'], (entries: string) => string> = {
  archive: entries => `This archives ${entries} with nothing else to say.`,
  trim: entries => `It takes only the dead part out of ${entries}.`,
  mark: entries => `In ${entries} the rest may still hold, so the name is only marked as gone.`,
};
