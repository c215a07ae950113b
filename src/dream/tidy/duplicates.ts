/** One entry for a set of duplicates. Where no wording keeps every detail, a question. */
import { basename } from 'node:path';
import { excerpt, plural } from '../../base/text';
import type { DuplicateGroup } from '../../checks/pairs/duplicates';
import { nameOf, quoteEntry } from '../../checks/pairs/places';
import { isInstruction, isStructural, ridersOf } from '../../checks/pairs/standing';
import { noteAt, type Snapshot } from '../../checks/snapshot';
import type { Change, Choice, Draft } from '../../edits/draft';
import type { Entry } from '../../memory/types';
import type { Planner } from './planner';
import { mayArchive, reword, sourceOf, takeOut } from './pairs/entries';
import { merge } from './pairs/merge';
import { combine, detailsBeyond, withoutSentences } from './pairs/wording';

type Remedy = Pick<Draft, 'kind' | 'title' | 'why' | 'bulk' | 'changes' | 'choices'>;

export const planDuplicates: Planner = (snapshot, findings) => {
  const keys = new Map(
    findings.flatMap(({ rule, file, line, key }) => (rule === 'duplicate' ? [[`${file}:${line}`, key]] : [])),
  );
  return snapshot.pairs.duplicates.flatMap(({ keeper, copies }): Draft[] => {
    const answered = copies.flatMap(({ file, line }) => keys.get(`${file}:${line}`) ?? []);
    const [first, ...others] = copies.filter(copy => mayArchive(snapshot, copy));
    if (answered.length === 0 || !first) return [];
    const group: DuplicateGroup = { keeper, copies: [first, ...others] };
    const remedy = mergeAll(snapshot, group) ?? trim(snapshot, group) ?? ask(snapshot, group);
    const rewordsKeeper = remedy.changes.some(
      change => change.op === 'replace' && change.file === keeper.file && change.line === keeper.line,
    );
    const { file, line, blockEndLine } = keeper;
    return [
      {
        ...remedy,
        phase: 'tidy',
        harm: 'clutter',
        evidence: [keeper, ...group.copies].map(quoteEntry),
        reliesOn: rewordsKeeper || remedy.choices ? [] : [{ file, line, endLine: blockEndLine }],
        findings: answered,
      },
    ];
  });
};

/** The agent's words go into a person's instructions only if that person picks it. */
function crossesIntoInstructions(snapshot: Snapshot, { keeper, copies }: DuplicateGroup): boolean {
  return isInstruction(noteAt(snapshot, keeper).note) && copies.some(({ file }) => file !== keeper.file);
}

function leavesGap(snapshot: Snapshot, copy: Entry, keeper: Entry): boolean {
  const isRepeatedRow = copy.kind === 'row' && copy.text === keeper.text && sharePlace(copy, keeper);
  return isStructural({ ...noteAt(snapshot, copy), entry: copy }) && !isRepeatedRow;
}

const sharePlace = (a: Entry, b: Entry): boolean => a.file === b.file && a.headings.join() === b.headings.join();

function mergeAll(snapshot: Snapshot, group: DuplicateGroup): Remedy | undefined {
  const { keeper, copies } = group;
  if (copies.some(copy => leavesGap(snapshot, copy, keeper))) return undefined;
  const merged = merge(snapshot, keeper, copies);
  if (!merged || (merged.enriches && crossesIntoInstructions(snapshot, group))) return undefined;
  const { changes, enriches } = merged;
  const subject = `"${excerpt(keeper.text, 60)}"`;
  if (enriches) {
    const why = `They say the same. ${nameOf(keeper)} stays and takes on what the others add.`;
    return {
      kind: 'merge-duplicates',
      title: `Merge ${copies.length + 1} entries into ${subject}`,
      why,
      bulk: false,
      changes,
    };
  }
  return {
    kind: 'drop-duplicate',
    title: `Drop ${plural(copies.length, 'copy', 'copies')} of ${subject}`,
    why: `${nameOf(keeper)} says all of it, and stays.`,
    bulk: copies.every(copy => isExactCopy(snapshot, copy, keeper)),
    changes,
  };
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
  const isPlain = copy.parentLine === undefined || (sharePlace(copy, keeper) && copy.parentLine === keeper.parentLine);
  return flat(copy) === flat(keeper) && standsAlone && isPlain && (!note.deferred || sharePlace(copy, keeper));
}

/** Cuts from a longer copy the sentences that the entry that stays has too. */
function trim(snapshot: Snapshot, { keeper, copies: [copy] }: DuplicateGroup): Remedy | undefined {
  const { note } = noteAt(snapshot, copy);
  const kept = sourceOf(noteAt(snapshot, keeper).note, keeper);
  const isRepeat = (sentence: string): boolean =>
    detailsBeyond(sentence, kept).length === 0 && detailsBeyond(kept, sentence).length <= 1;
  const rest = copy.kind === 'row' ? undefined : withoutSentences(sourceOf(note, copy), isRepeat);
  if (rest === undefined) return undefined;
  const retire = { reason: 'Another entry says the same.', successor: { text: kept, file: keeper.file } };
  return {
    kind: 'trim-duplicate',
    title: `Trim from ${basename(copy.file)} what ${nameOf(keeper)} already says`,
    why: `${nameOf(keeper)} stays as it is. ${nameOf(copy)} keeps what it adds.`,
    bulk: false,
    changes: [reword(note, copy, rest, retire)],
  };
}

/** The last resort for two wordings: one after the other. */
const bothInTurn = (kept: string, other: string): string =>
  combine(kept, other) ?? `${/[.!?。]$/.test(kept) ? kept : `${kept}.`} ${other}`;

function ask(snapshot: Snapshot, { keeper, copies }: DuplicateGroup): Remedy {
  const all = [keeper, ...copies];
  const keepOnly = (stays: Entry): Change[] => {
    const leaving = all.filter(entry => entry !== stays);
    const riders = leaving.flatMap(entry => ridersOf({ note: noteAt(snapshot, entry).note, entry }));
    const retire = { reason: 'Another entry says the same.', successor: { text: stays.text, file: stays.file } };
    return takeOut(snapshot, [...leaving, ...riders], retire);
  };
  const merged = merge(snapshot, keeper, copies, bothInTurn);
  const mayGo = mayArchive(snapshot, keeper) && !crossesIntoInstructions(snapshot, { keeper, copies });
  const choices: Choice[] = [
    ...(merged?.enriches
      ? [{ id: 'merge', label: `Put all of it in ${nameOf(keeper)}`, changes: merged.changes }]
      : []),
    ...(mayGo ? all.slice(0, 3) : [keeper]).map((stays, at) => ({
      id: `keep-${at + 1}`,
      label: `Keep only ${nameOf(stays)}: "${excerpt(stays.text, 50)}"`,
      changes: keepOnly(stays),
    })),
    { id: 'leave', label: 'Leave them as they are', changes: [] },
  ];
  const why = copies.some(copy => leavesGap(snapshot, copy, keeper))
    ? 'They say the same, but a copy is part of a table or of numbered steps, where it may be missed.'
    : `They say the same, but ${nameOf(copies[0])} adds something that cannot be moved without your say.`;
  return {
    kind: 'choose-duplicate',
    title: `Keep one entry for "${excerpt(keeper.text, 60)}"?`,
    why,
    bulk: false,
    changes: [],
    choices,
  };
}
