/** The question for duplicates that cannot be made one without a loss, or without a person's consent. */
import { excerpt } from '../../../base/text';
import { fileNameOf, nameOf } from '../../../checks/pairs/places';
import { isAccount, ridersOf } from '../../../checks/pairs/standing';
import { noteAt, type Snapshot } from '../../../checks/snapshot';
import type { Change, Choice } from '../../../edits/draft';
import type { Entry } from '../../../memory/types';
import { crossesIntoInstructions, leavesGap, repeatOf, type Groups, type Remedy } from './copies';
import { mayArchive, takeOut } from './entries';
import { merge } from './merge';
import { combine } from './wording';

const MOST_CHOICES = 3;

/** The last resort for two wordings: one after the other. */
const bothInTurn = (kept: string, other: string): string =>
  combine(kept, other) ?? `${/[.!?。]$/.test(kept) ? kept : `${kept}.`} ${other}`;

export function askWhichStays(snapshot: Snapshot, groups: Groups): Remedy {
  const [{ keeper, copies }] = groups;
  const [copy] = copies;
  const isOne = groups.length === 1;
  const name = isOne ? nameOf : fileNameOf;
  const merged = merge(snapshot, groups);
  const joined = merged ? undefined : merge(snapshot, groups, bothInTurn);
  const keepersMayGo = groups.every(
    group => mayArchive(snapshot, group.keeper) && !crossesIntoInstructions(snapshot, group),
  );
  const candidates = [keeper, ...copies].slice(0, keepersMayGo ? MOST_CHOICES : 1);
  const choices: Choice[] = [
    ...(merged?.enriches
      ? [{ id: 'merge', label: `Put every detail in ${name(keeper, copy)}`, changes: merged.changes }]
      : []),
    ...candidates.map((stays, at) => ({
      id: `keep-${at + 1}`,
      label: isOne
        ? `Keep only ${nameOf(stays, at ? keeper : copy)}: "${excerpt(stays.text, 50)}"`
        : `Keep only the wording in ${fileNameOf(stays, at ? keeper : copy)}`,
      changes: keepOnly(snapshot, groups, at),
    })),
    ...(joined?.enriches
      ? [{ id: 'both', label: `Put one after the other in ${name(keeper, copy)}`, changes: joined.changes }]
      : []),
    { id: 'leave', label: 'Leave them as they are', changes: [] },
  ];
  return {
    kind: 'choose-duplicate',
    title: isOne
      ? `Which wording stays? "${excerpt(keeper.text, 60)}"`
      : `Which wording stays? ${fileNameOf(copy, keeper)} repeats ${groups.length} entries of ${fileNameOf(keeper, copy)}`,
    why: `They say much the same. ${obstacle(snapshot, groups)}`,
    bulk: false,
    changes: [],
    choices,
    // A long note costs nothing until it is read, and must then make sense alone.
    onRequest: copies.every(each => isAccount(noteAt(snapshot, each).note)),
  };
}

/** Takes out all but the entry at this position of each group, the keeper being the first. */
function keepOnly(snapshot: Snapshot, groups: Groups, position: number): Change[] {
  const members = groups.map(({ keeper, copies }) => [keeper, ...copies]);
  const staying = members.flatMap(all => all[position] ?? []);
  const leaving = members.flat().filter(entry => !staying.includes(entry));
  const ridersAt = (entry: Entry): Entry[] => ridersOf({ note: noteAt(snapshot, entry).note, entry });
  const retire = repeatOf(staying.map(({ text }) => text).join('\n'), (staying[0] ?? groups[0].keeper).file);
  return takeOut(snapshot, [...leaving, ...leaving.flatMap(ridersAt)], retire);
}

function obstacle(snapshot: Snapshot, groups: Groups): string {
  const [{ keeper, copies }] = groups;
  if (groups.some(group => leavesGap(snapshot, group))) {
    return 'One is part of a table or a list, where it may be missed.';
  }
  return crossesIntoInstructions(snapshot, groups[0])
    ? `Keeping every detail would change your instructions in ${fileNameOf(keeper, copies[0])}.`
    : 'Each has details that the other lacks, and they do not join into one good sentence.';
}
