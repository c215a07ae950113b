import { contextStance, stanceReader, type Stance } from '../../anchors/reading/stance';
import type { Statement, Words } from './dispute';

/** Commands and tools are forbidden, and left behind, in other words than files are. */
const DISOWNED_BEFORE =
  /(?:(?:\bnot|\bnever|n['’]t|\bavoid|\bstop) (?:\w+ ){0,2}(?:run|running|using|use|invoke|try)|\b(?:switched|upgraded|bumped|away) from|\bover|❌)[\s`*_]*$/i;
const DISOWNED_AFTER =
  /^[\s`*_]*(?:#\s*)?(?:(?:does not|doesn't|won't|will not) work|fails|breaks|is wrong|wrong|bad|old)\b/i;
/** One of several things that might be meant. */
const OPEN_LIST = /^(?:[\s,/]|`[^`]*`)*(?:or similar|etc\b)/;
const NEARBY = 60;

/** Whether the entry stands by these words as true of the project today. */
export function asserts({ note, entry }: Statement, words: Words): boolean {
  const source = note.lines[words.line - 1] ?? '';
  const start = words.column - 1;
  const end = start + words.text.length;
  if (DISOWNED_BEFORE.test(source.slice(Math.max(0, start - NEARBY), start))) return false;
  const after = source.slice(end, end + NEARBY);
  if (DISOWNED_AFTER.test(after) || OPEN_LIST.test(after.replace(/^`/, ''))) return false;
  return stanceReader(note, entry)(words) === 'present';
}

/** The same for words that say something is missing: those are negated by nature, and often stand among plans. */
export function standsToday({ note, entry }: Statement, words: Words): boolean {
  const isCurrent = (stance: Stance): boolean => stance === 'present' || stance === 'negated' || stance === 'planned';
  return isCurrent(contextStance(note, entry)) && isCurrent(stanceReader(note, entry)(words));
}
