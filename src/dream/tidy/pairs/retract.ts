/** The smallest edit after which an entry no longer makes a disputed claim. */
import { basename } from 'node:path';
import { excerpt } from '../../../base/text';
import type { Dispute } from '../../../checks/pairs/disputes';
import { matcherFor } from '../../../checks/pairs/matcher';
import { isRider, ridersOf } from '../../../checks/pairs/standing';
import { noteAt, type Snapshot } from '../../../checks/snapshot';
import type { Change, Retirement } from '../../../edits/draft';
import { isLeadIn } from '../../../memory/kinds';
import { textField } from '../../../memory/metadata';
import { overlap } from '../../../memory/places';
import type { Entry, Note } from '../../../memory/types';
import { isIndexLine } from '../changes';
import { HOOK_LENGTH } from '../new-notes';
import { reword, sourceOf, takeOut, takeOutAlone } from './entries';
import { piecesOf, withoutSentences } from './wording';

export interface Retraction {
  verb: 'Archive' | 'Update' | 'Trim';
  changes: Change[];
  /** These go whole. Several retractions together may empty a section or a note. */
  leaving: Entry[];
  retire: Retirement;
  /** The entry says other things too, which may still hold and go with it. */
  losesMore: boolean;
}

/** Takes back what `entry` says against `opponent`. Without the dispute, the entry goes whole. */
export function retract(
  snapshot: Snapshot,
  entry: Entry,
  opponent: Entry,
  reason: string,
  dispute?: Dispute,
): Retraction {
  const { note } = noteAt(snapshot, entry);
  const source = sourceOf(note, entry);
  const retire: Retirement = { reason, successor: { text: opponent.text, file: opponent.file } };
  const rewording = (verb: Retraction['verb'], text: string): Retraction => ({
    verb,
    changes: [reword(note, entry, text, retire)],
    leaving: [],
    retire,
    losesMore: false,
  });
  const opposes = opposesTest(opponent);

  const swapped = dispute?.b === entry ? withNewValue(source, dispute) : undefined;
  if (swapped !== undefined) return rewording('Update', swapped);
  const target = indexTarget(snapshot, entry);
  if (target && entry.kind === 'item') return rewording('Update', freshIndexLine(entry, target, opposes, dispute));
  const trimmed = entry.kind === 'row' ? undefined : withoutSentences(source, opposes);
  const riders = ridersOf({ note, entry });
  if (trimmed !== undefined && riders.length === 0 && !opposes(piecesOf(source)[0]?.text ?? ''))
    return rewording('Trim', trimmed);

  const nested = note.entries.filter(({ line }) => line > entry.endLine && line <= entry.blockEndLine);
  const goesWhole = nested.every(isRider) || riders.length > 0;
  const isSideMention =
    dispute?.b === entry && dispute.kind === 'removed' && entry.text.indexOf(dispute.words[1]) > SUBJECT_LENGTH;
  const otherSentences = piecesOf(source).filter(({ kind }) => kind === 'sentence').length - 1;
  return {
    verb: 'Archive',
    changes: goesWhole ? [] : [takeOutAlone(note, entry, retire)],
    leaving: goesWhole ? [entry, ...riders] : [],
    retire,
    losesMore: isSideMention || isLeadIn(entry) || (otherSentences > 1 && riders.length === 0),
  };
}

export function retractAll(snapshot: Snapshot, retractions: readonly Retraction[]): Change[] {
  const leaving = retractions.flatMap(each => each.leaving);
  const [first] = retractions;
  const removals = first ? takeOut(snapshot, leaving, first.retire) : [];
  // A note that goes takes its index line along, and an entry what is nested in it.
  const rewordings = retractions.flatMap(({ changes }) => changes);
  return [...removals, ...rewordings.filter(change => !removals.some(other => covers(other, change)))];
}

function covers(outer: Change, inner: Change): boolean {
  if (outer.file !== inner.file) return false;
  if (outer.op !== 'replace' || inner.op !== 'replace') return outer.op === 'remove';
  return overlap(outer, inner);
}

/** A name further into an entry than this is not what the entry is about. */
const SUBJECT_LENGTH = 20;

function opposesTest(opponent: Entry): (text: string) => boolean {
  const match = matcherFor([opponent]);
  return text => match(text.replaceAll('**', '')).opposes.length > 0;
}

/** A new name anywhere, or a new value in an index line. In a command, a swapped word may make nonsense. */
function withNewValue(source: string, { kind, outgrown, words: [next, old] }: Dispute): string | undefined {
  if (kind !== 'renamed' && !(outgrown && (kind === 'number' || kind === 'value'))) return undefined;
  const escaped = old.replace(/[^\p{L}\p{N}]/gu, char => `\\u{${char.codePointAt(0)?.toString(16) ?? ''}}`);
  const untouched = kind === 'renamed' ? String.raw`\]\([^()]*\)` : String.raw`\]\([^()]*\)|\x60[^\x60 ]* [^\x60]*\x60`;
  const word = new RegExp(`(${untouched})|(?<![\\w-]|\\d\\.)${escaped}(?![\\w-]|\\.\\d)`, 'gu');
  const swapped = source.replace(word, (whole, kept?: string) => (kept === undefined ? next : whole));
  return swapped === source || source.includes(next) ? undefined : swapped;
}

function indexTarget(snapshot: Snapshot, entry: Entry): Note | undefined {
  const { note, store } = noteAt(snapshot, entry);
  if (note.role !== 'index') return undefined;
  const pointers = snapshot.links.pointers.get(store) ?? [];
  return pointers.find(
    pointer => pointer.kind === 'link' && entry.spans.includes(pointer.span) && isIndexLine(pointer, entry),
  )?.to;
}

/** The link, followed by what the note says today. */
function freshIndexLine(entry: Entry, target: Note, opposes: (text: string) => boolean, dispute?: Dispute): string {
  const { label = '', text: path = '' } = entry.spans.find(({ kind }) => kind === 'link') ?? {};
  const isCurrent = (text: string): boolean =>
    !opposes(text) && !(dispute?.kind === 'status' && text.includes(dispute.words[1]));
  const title = isCurrent(label) ? label : (textField(target, 'name') ?? basename(target.file, '.md'));
  const candidates = dispute?.outgrown ? [dispute.a] : target.entries.slice(0, 1);
  const hook = candidates.map(({ text }) => text).find(isCurrent);
  return `[${title}](${path})${hook === undefined ? '' : ` — ${excerpt(hook, HOOK_LENGTH)}`}`;
}
