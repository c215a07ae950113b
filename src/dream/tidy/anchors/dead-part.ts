/** The smallest edit after which an entry no longer claims that something is there, and still reads well. */
import type { Anchor } from '../../../anchors/types';
import { uniqueBy } from '../../../base/collections';
import { isRider } from '../../../checks/pairs/standing';
import { noteAt, type Snapshot } from '../../../checks/snapshot';
import type { Change } from '../../../edits/draft';
import { holdsLessons, isLeadIn } from '../../../memory/kinds';
import { entryAt, isPinned } from '../../../memory/metadata';
import type { Entry, Note } from '../../../memory/types';
import { baseName } from '../../../repo/path-set';
import { rewrite, type TextEdit } from '../changes';
import { noteBehind } from '../lifecycle/parts';
import { sourceOf } from '../pairs/entries';
import { cutsFor, type Range } from './cuts';
import { whatHappened, type Flagged } from './flagged';

export type Mending = { verb: 'archive'; entry: Entry } | { verb: 'trim' | 'mark'; changes: Change[] };

/** A longer entry says more than where something is, and a name further in is not its subject. */
const MAX_PLAIN_LENGTH = 240;
const MAX_SUBJECT_OFFSET = 70;
/** After these, a name only backs up what the entry says. */
const REFERRAL = /\b(?:see|as in|per|like|e\.g\.|cf\.)\W*$/i;

/** `dead` are all in one entry or heading, and `anchors` are all those of its note. */
export function mend(snapshot: Snapshot, dead: [Flagged, ...Flagged[]], anchors: Anchor[]): Mending | undefined {
  const { note } = noteAt(snapshot, dead[0]);
  const entry = entryAt(note, dead[0].line);
  if (!entry || isPinned(note, entry)) return entry?.kind === 'code' ? undefined : mark(note, dead);

  const isHomeOfDead = ({ line, column }: Anchor): boolean =>
    dead.some(each => each.kind === 'symbol' && each.home?.line === line && each.home.column === column);
  const live = anchors.filter(
    anchor =>
      anchor.line >= entry.line &&
      anchor.line <= entry.blockEndLine &&
      ['live', 'moved'].includes(anchor.state) &&
      !isHomeOfDead(anchor),
  );
  if (entry.kind === 'code') return dropListed(note, dead, live);
  const trimmed = trim(note, entry, dead, live);
  if (trimmed) return trimmed;
  const isSpent = isLink(note, entry) || (live.length === 0 && isAllAbout(entry, dead[0]));
  return isSpent && !holdsLessons(note) && !noteBehind(snapshot, entry) ? { verb: 'archive', entry } : mark(note, dead);
}

/** "`Paid` → `SendReceipt` (event)" says nothing once either end is gone. */
function isLink(note: Note, entry: Entry): boolean {
  return (
    entry.line === entry.blockEndLine &&
    /^`[^`]+` ?(?:→|->|=>) ?`[^`]+`(?: \([^()]*\))?\.?$/.test(sourceOf(note, entry))
  );
}

function isAllAbout(entry: Entry, { text }: Flagged): boolean {
  const offset = entry.text.indexOf(text);
  if (offset < 0 || isRider(entry) || isLeadIn(entry)) return false;
  if (entry.kind === 'row' || offset === 0) return entry.text.length <= MAX_PLAIN_LENGTH * 2;
  const isPlain = entry.text.length <= MAX_PLAIN_LENGTH && entry.blockEndLine === entry.endLine;
  // "Browser dashboard (`web/`)" is about what stands in the parentheses, however late they come.
  const isSubject = offset <= MAX_SUBJECT_OFFSET || (entry.text[offset - 1] === '(' && entry.text.endsWith(')'));
  return isPlain && isSubject && !REFERRAL.test(entry.text.slice(0, offset));
}

/** Cuts the entry's source as it stands, so that its line breaks stay where they are. */
function trim(note: Note, entry: Entry, dead: Flagged[], live: Anchor[]): Mending | undefined {
  const { file, line, endLine } = entry;
  const lines = note.lines.slice(line - 1, endLine);
  const source = lines.join('\n');
  const rangeOf = (anchor: Anchor): Range => {
    const start = lines.slice(0, anchor.line - line).join('\n').length + Number(anchor.line > line) + anchor.column - 1;
    return { start, end: start + anchor.text.length };
  };
  const cuts = cutsFor(source, dead.map(rangeOf), live.filter(each => each.line <= endLine).map(rangeOf), entry);
  if (!cuts) return undefined;
  const trimmed = cuts.reduceRight(
    (text, { start, end, keep = '' }) => text.slice(0, start) + keep + text.slice(end),
    source,
  );
  const retire = { reason: whatHappened(dead) };
  return { verb: 'trim', changes: [{ op: 'replace', file, line, endLine, lines: trimmed.split('\n'), retire }] };
}

/** In a code block only a listing can be mended: a line that is just a file, with a remark at most. */
function dropListed(note: Note, dead: Flagged[], live: Anchor[]): Mending | undefined {
  const changes = uniqueBy(dead, ({ line }) => line).flatMap((anchor): Change[] => {
    const { file, line, column, kind, text } = anchor;
    const source = note.lines[line - 1] ?? '';
    const [before, after] = [source.slice(0, column - 1), source.slice(column - 1 + text.length)];
    const isListed = /^[\s│├└─|*+-]*$/.test(before) && /^$|^\s+(?:[#—–(←-]|\/\/)|^\s\s/.test(after);
    const hasChildren = (note.lines[line] ?? '').search(/[\w.]/) >= column;
    if (kind !== 'path' || !isListed || hasChildren || live.some(other => other.line === line)) return [];
    return [{ op: 'replace', file, line, endLine: line, lines: [], retire: { reason: whatHappened([anchor]) } }];
  });
  return changes.length > 0 ? { verb: 'trim', changes } : undefined;
}

/** Says after each name that it is gone, which is true whatever the sentence is about. A list is marked once. */
function mark(note: Note, dead: Flagged[]): Mending {
  const lists: [Flagged, ...Flagged[]][] = [];
  for (const anchor of uniqueBy(dead, ({ cause }) => cause.from)) {
    const list = lists.at(-1);
    if (list && isNextInList(note, list.at(-1) ?? list[0], anchor)) list.push(anchor);
    else lists.push([anchor]);
  }
  const remarks = uniqueBy(
    lists.map(list => remarkOn(note, list)),
    ({ line, column }) => `${line}:${column}`,
  );
  return { verb: 'mark', changes: rewrite(note, remarks) };
}

function isNextInList({ lines }: Note, last: Flagged, next: Flagged): boolean {
  const between = lines[last.line - 1]?.slice(last.column - 1 + last.text.length, next.column - 1) ?? '';
  return last.line === next.line && last.state === next.state && /^`?(?:,|,? (?:and|or|[+/])) `?$/.test(between);
}

function fateOf(list: [Flagged, ...Flagged[]]): string {
  const [day, otherDay] = new Set(list.map(({ cause }) => cause.deletedOn ?? cause.commit?.date));
  if (list[0].state !== 'gone') return list.length > 1 ? `these ${list.length} do not exist` : 'does not exist';
  return [list.length > 1 && `these ${list.length}`, 'removed', !otherDay && day].filter(Boolean).join(' ');
}

/** From the end of a name to where a remark may stand: past its code span or link, and what is joined to it. */
const CLOSERS = { code: /^[^`]*`*/, snippet: /^[^`]*`*/, link: /^[^)]*\)?/, prose: /^/ };
const JOINED = /^(?:\]\([^()]*\))?(?:[^\s`()|.,;:]|[.,;:](?=\w)|`[^`]*`)*/;

function remarkOn(note: Note, list: [Flagged, ...Flagged[]]): TextEdit {
  const anchor = list.at(-1) ?? list[0];
  const { line, form, cause, text } = anchor;
  const source = note.lines[line - 1] ?? '';
  let end = anchor.column - 1 + text.length;
  end += CLOSERS[form].exec(source.slice(end))?.[0].length ?? 0;
  const joined = JOINED.exec(source.slice(end))?.[0] ?? '';
  end += joined.length;

  const isLast = anchor.kind === 'path' ? anchor.spelling !== undefined : anchor.names.at(-1) === cause.from;
  const isAmidOthers = form === 'snippet' || !isLast || /^[^\]\w]*\w/.test(joined);
  const fate = fateOf(list);
  const words = isAmidOthers && list.length === 1 ? `\`${baseName(cause.from)}\` ${fate}` : fate;
  const at = { line, column: end + 1 };
  if (source.startsWith(' (', end)) return { ...at, length: 2, text: ` (${words}; ` };
  return { ...at, length: 0, text: source.startsWith(')', end) ? `, ${words}` : ` (${words})` };
}
