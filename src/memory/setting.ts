/** What stands around an entry and is part of its meaning, read from the layout alone. */
import { rememberingEach } from '../base/collections';
import { isTopLevelItem } from '../text/list-markers';
import { isCommentary, isLeadIn } from './kinds';
import type { Entry, Note } from './types';

export interface Setting {
  /** The headings above it, without the title of an index or of instructions, which only names the file. */
  headings: string[];
  /** The line that introduces or labels it: a lead-in, a bold label, a tag, the head of its table. */
  opener?: number;
  /** Equal for two entries of a note that have the same headings, opener and parent. */
  key: string;
}

const HEADING = /^#{1,6}\s/;
const BOLD_ALONE = /^(?:[-*+] )?(?:\*\*|__)[^*]{1,200}(?:\*\*|__)$/;
const ENDS_IN_COLON = /[:：][*_]{0,2}$/;

/** Only tags, images, rules and the like, which hold the document together and claim nothing. */
export const isMarkup = rememberingEach(({ spans }: Entry): boolean =>
  spans.every(({ kind, text }) => kind === 'link' || !/[\p{L}\p{N}]/u.test(text.replace(/<[^<>]*>/g, ''))),
);

/** It says what the lines after it are. */
function isLabel(line: string): boolean {
  return BOLD_ALONE.test(line) || ENDS_IN_COLON.test(line) || /^(?:<[^<>]*>|[-*_]{3,}$)/.test(line);
}

const settingsOf = rememberingEach((note: Note): ReadonlyMap<Entry, Setting> => {
  const settings = new Map<Entry, Setting>();
  const code = note.entries.filter(({ kind }) => kind === 'code');
  let next = (note.frontMatter?.endLine ?? 0) + 1;
  let [lastLabel, lastProse]: (number | undefined)[] = [];
  // By lines, since Markdown folds a label that follows a list item without a gap into that item.
  const readUpTo = (end: number): void => {
    for (; next < end; next++) {
      if (code[0] && next >= code[0].line) next = code.shift()?.endLine ?? next;
      else readLine(note.lines[next - 1]?.trimEnd() ?? '');
    }
  };
  const readLine = (text: string): void => {
    if (HEADING.test(text)) lastLabel = lastProse = undefined;
    else if (!/^\S/.test(text)) return;
    else if (isLabel(text) && !/^\s+\S/.test(isTopLevelItem(text) ? (note.lines[next] ?? '') : ''))
      lastLabel = lastProse = next;
    else if (!isTopLevelItem(text)) lastProse = next;
  };

  let tableHead: number | undefined;
  note.entries.forEach((entry, at) => {
    readUpTo(entry.line);
    if (entry.kind === 'row' && note.entries[at - 1]?.columns !== entry.columns) tableHead = entry.line - 2;
    const opener = entry.kind === 'row' ? tableHead : entry.kind === 'paragraph' ? lastLabel : lastProse;
    const headings = isTitled(note, entry) ? entry.headings.slice(1) : entry.headings;
    settings.set(entry, { headings, opener, key: [opener, entry.parentLine, entry.quoted, ...headings].join('\n') });
  });
  return settings;
});

export function settingOf(note: Note, entry: Entry): Setting {
  return settingsOf(note).get(entry) ?? { headings: entry.headings, key: '' };
}

function isTitled({ role, sections }: Note, { headings }: Entry): boolean {
  const [first] = sections;
  const isOnlyTop = first?.level === 1 && sections.every(other => other === first || other.level > 1);
  return (role === 'index' || role === 'instructions') && isOnlyTop && first.title === headings[0];
}

/** It has no heading, lead-in, parent or quotation around it that would bear on its meaning. */
export function standsFree(note: Note, entry: Entry): boolean {
  const { headings, opener } = settingOf(note, entry);
  return headings.length === 0 && opener === undefined && entry.parentLine === undefined && !entry.quoted;
}

const opensWithLabel = ({ lines }: Note, { kind, line }: Entry): boolean =>
  kind === 'paragraph' && isLabel(lines[line - 1]?.trimEnd() ?? '');

/** The entries that stand with it under one label or parent, itself too. A label's reach ends with its list, or at the next label. */
export function siblingsOf(note: Note, entry: Entry): Entry[] {
  const { key } = settingOf(note, entry);
  const isAlike = (other: Entry): boolean =>
    entry.kind === 'paragraph' ? !opensWithLabel(note, other) : other.kind !== 'paragraph';
  return note.entries.filter(other => other === entry || (settingOf(note, other).key === key && isAlike(other)));
}

/** Other lines would lose their sense without it: it introduces or labels them, or holds a tag that wraps them. */
export function framesOthers(note: Note, entry: Entry): boolean {
  const hasTag = entry.spans.some(({ kind, text }) => kind === 'text' && /^<\/?[a-z]|<\/[a-z]/i.test(text));
  const next = note.entries[note.entries.indexOf(entry) + 1];
  const opener = next && settingOf(note, next).opener;
  // Of two paragraphs that each open with a label, neither is under the other.
  const isSibling = next && entry.line < entry.endLine && opensWithLabel(note, next);
  const opensNext = opener !== undefined && opener >= entry.line && opener <= entry.endLine && !isSibling;
  const leadsOut = isLeadIn(entry) && entry.blockEndLine === entry.endLine;
  return hasTag || opensNext || leadsOut;
}

/** The "Why:" and "How to apply:" entries that follow an entry and mean nothing without it. */
export function ridersOf(note: Note, entry: Entry): Entry[] {
  if (isCommentary(entry)) return [];
  const riders: Entry[] = [];
  for (let at = note.entries.indexOf(entry) + 1; ; at++) {
    const next = note.entries[at];
    if (next && next.line <= (riders.at(-1) ?? entry).blockEndLine) continue;
    if (!next || !isCommentary(next) || next.headings.join() !== entry.headings.join()) return riders;
    riders.push(next);
  }
}

/** No other line depends on it: it has no children and no commentary, and introduces nothing. */
export function standsAlone(note: Note, entry: Entry): boolean {
  return entry.blockEndLine === entry.endLine && ridersOf(note, entry).length === 0 && !framesOthers(note, entry);
}
