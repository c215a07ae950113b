/** One entry for a set of duplicates. Where no wording keeps every detail, a question. */
import { groupBy } from '../../base/collections';
import { excerpt } from '../../base/text';
import type { DuplicateGroup } from '../../checks/pairs/duplicates';
import { fileNameOf, nameOf, quoteEntry } from '../../checks/pairs/places';
import { ridersOf } from '../../checks/pairs/standing';
import { noteAt, type Snapshot } from '../../checks/snapshot';
import type { Draft } from '../../edits/draft';
import type { Entry, Place } from '../../memory/types';
import type { Planner } from './planner';
import { askWhichStays } from './pairs/ask-duplicates';
import { crossesIntoInstructions, leavesGap, repeatOf, sharePlace, type Groups, type Remedy } from './pairs/copies';
import { mayArchive, reword, sourceOf } from './pairs/entries';
import { merge } from './pairs/merge';
import { detailsBeyond, withoutSentences } from './pairs/wording';

type Flagged = DuplicateGroup & { findings: string[] };

/** From this many on, the repeats between two notes have one cause: one note was written from the other. */
const MANY = 3;

export const planDuplicates: Planner = (snapshot, findings) => {
  const keys = new Map(
    findings.flatMap(({ rule, file, line, key }) => (rule === 'duplicate' ? [[`${file}:${line}`, key]] : [])),
  );
  const planned = snapshot.pairs.duplicates.flatMap(({ keeper, copies }) => {
    const answered = copies.flatMap(({ file, line }) => keys.get(`${file}:${line}`) ?? []);
    const [first, ...others] = copies.filter(copy => mayArchive(snapshot, copy));
    if (answered.length === 0 || !first) return [];
    const group: Flagged = { keeper, copies: [first, ...others], findings: answered };
    return { group, draft: draftFor(snapshot, [group]) };
  });
  return [...groupBy(planned, each => causeOf(each.group, each.draft) ?? each).values()].flatMap(alike => {
    const [first, ...others] = alike;
    const keepers = new Set(alike.map(({ group }) => group.keeper));
    return alike.length >= MANY && keepers.size === alike.length
      ? draftFor(snapshot, [first.group, ...others.map(({ group }) => group)])
      : alike.map(({ draft }) => draft);
  });
};

function causeOf({ keeper, copies }: DuplicateGroup, { kind, bulk, choices }: Draft): string | undefined {
  const { file } = copies[0];
  if (kind === 'trim-duplicate' || file === keeper.file || copies.length > 1) return undefined;
  return [keeper.file, file, bulk, choices === undefined].join('\n');
}

function draftFor(snapshot: Snapshot, groups: [Flagged, ...Flagged[]]): Draft {
  const remedy =
    mergeAll(snapshot, groups) ??
    (groups.length === 1 ? (dropPlainCopies(snapshot, groups[0]) ?? trim(snapshot, groups[0])) : undefined) ??
    askWhichStays(snapshot, groups);
  const isReworded = ({ file, line }: Place): boolean =>
    remedy.changes.some(change => change.op === 'replace' && change.file === file && change.line === line);
  const keepers = groups.map(({ keeper: { file, line, blockEndLine } }) => ({ file, line, endLine: blockEndLine }));
  return {
    ...remedy,
    phase: 'tidy',
    harm: 'clutter',
    evidence: groups.flatMap(({ keeper, copies }) => [keeper, ...copies]).map(quoteEntry),
    reliesOn: remedy.choices ? [] : keepers.filter(keeper => !isReworded(keeper)),
    findings: groups.flatMap(({ findings }) => findings),
  };
}

function mergeAll(snapshot: Snapshot, groups: Groups): Remedy | undefined {
  const [{ keeper, copies }] = groups;
  const [copy] = copies;
  const merged = groups.some(group => leavesGap(snapshot, group)) ? undefined : merge(snapshot, groups);
  if (!merged || (merged.enriches && crossesIntoInstructions(snapshot, groups[0]))) return undefined;
  const { changes, enriches } = merged;
  const isOne = groups.length === 1;
  const [home, source] = [fileNameOf(keeper, copy), fileNameOf(copy, keeper)];
  const stays = isOne ? nameOf(keeper, copy) : home;
  if (enriches) {
    return {
      kind: 'merge-duplicates',
      title: isOne
        ? `Merge ${copies.length + 1} entries: "${excerpt(keeper.text, 60)}"`
        : `Merge ${groups.length} entries of ${source} into ${home}`,
      why: `They say the same. ${stays} stays and takes on every detail.`,
      bulk: false,
      changes,
    };
  }
  return {
    kind: 'drop-duplicate',
    title: isOne
      ? `Remove ${copies.length > 1 ? `${copies.length} repeats` : 'a repeat'}: "${excerpt(copy.text, 60)}"`
      : `Remove ${groups.length} entries of ${source} that repeat ${home}`,
    why: `${stays} already says all of it, and stays.`,
    bulk: groups.every(group => group.copies.every(each => isExactCopy(snapshot, each, group.keeper))),
    changes,
  };
}

/** The copies that add nothing need not wait for a question about the others. */
function dropPlainCopies(snapshot: Snapshot, { keeper, copies }: DuplicateGroup): Remedy | undefined {
  const [first, ...others] = copies.filter(
    copy => mergeAll(snapshot, [{ keeper, copies: [copy] }])?.kind === 'drop-duplicate',
  );
  return first && mergeAll(snapshot, [{ keeper, copies: [first, ...others] }]);
}

/** A few words may mean something else under another heading, and scoped instructions may be shipped on their own. */
function isExactCopy(snapshot: Snapshot, copy: Entry, keeper: Entry): boolean {
  const { note } = noteAt(snapshot, copy);
  const flat = ({ text }: Entry): string =>
    text
      .normalize('NFC')
      .toLowerCase()
      .replace(/\s+/g, ' ')
      .replace(/[.。]$/, '');
  const standsAlone = copy.blockEndLine === copy.endLine && ridersOf({ note, entry: copy }).length === 0;
  return flat(copy) === flat(keeper) && standsAlone && (!note.deferred || sharePlace(copy, keeper));
}

/** Cuts from a longer copy the sentences that the entry that stays has too. */
function trim(snapshot: Snapshot, { keeper, copies: [copy] }: DuplicateGroup): Remedy | undefined {
  const { note } = noteAt(snapshot, copy);
  const kept = sourceOf(noteAt(snapshot, keeper).note, keeper);
  const isRepeat = (sentence: string): boolean =>
    detailsBeyond(sentence, kept).length === 0 && detailsBeyond(kept, sentence).length <= 1;
  const rest = copy.kind === 'row' ? undefined : withoutSentences(sourceOf(note, copy), isRepeat);
  if (rest === undefined) return undefined;
  return {
    kind: 'trim-duplicate',
    title: `Remove a repeated sentence: "${excerpt(copy.text, 60)}"`,
    why: `${nameOf(keeper, copy)} already says it. ${nameOf(copy, keeper)} keeps the rest.`,
    bulk: false,
    changes: [reword(note, copy, rest, repeatOf(kept, keeper.file))],
  };
}
