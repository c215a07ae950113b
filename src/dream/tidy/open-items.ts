/** Open bugs and to-dos whose code has changed since they were written. */
import { contextStance } from '../../anchors/reading/stance';
import type { Anchor } from '../../anchors/types';
import { groupBy } from '../../base/collections';
import { relativePosix } from '../../base/paths';
import { noteAt, type Snapshot } from '../../checks/snapshot';
import { isInstruction } from '../../memory/kinds';
import { isPinned } from '../../memory/metadata';
import { holds } from '../../memory/places';
import type { Note, Section } from '../../memory/types';
import type { FileChange } from '../../repo/history';

interface Item {
  line: number;
  endLine: number;
  title: string;
}

export interface OpenItem extends Item {
  note: Note;
  /** The section that lists it. */
  section?: Section;
  /** The latest change to code that it names. */
  change: FileChange;
}

const OPEN_MARK = /^(\[ \]|(TODO|FIXME|BUG|Todo|Bug)( ?#?\d+)?( ?[:(—]| -)|(TODO|FIXME) )/;
const OPEN_HEADING =
  /^bugs\b|\b(to-?dos?|backlog|bugs found|tech(nical)? debt|(known|open|remaining|outstanding|pending) (bugs|issues|problems|items|work|tasks))\b/i;
const CLOSED = /^\[x\]|[✅✔]|\b(FIXED|DONE|RESOLVED)\b|[([](fixed|done|resolved)\b|\b(Fixed|Resolved|Done)( in|:)/u;

export function changedOpenItems(snapshot: Snapshot): OpenItem[] {
  return [...groupBy(snapshot.anchors, ({ file }) => file).values()].flatMap(anchors => {
    const { note, store } = noteAt(snapshot, anchors[0]);
    if (!note.writable || snapshot.isIgnored(note.file) || store.scope === 'user' || store.shared) return [];
    return openItemsOf(note).flatMap(item => {
      const own = anchors.filter(anchor => holds(item, anchor));
      const [change] = own.flatMap(anchor => changeSince(snapshot, anchor) ?? []);
      const section = note.sections.findLast(({ line, endLine }) => line < item.line && item.line <= endLine);
      return change && !isPinned(note, item) ? [{ ...item, note, section, change }] : [];
    });
  });
}

/** A bug may be a heading with its account below it, or one entry of a list. */
function openItemsOf(note: Note): Item[] {
  const sections = note.sections.filter(({ title, spans }) => OPEN_MARK.test(title) && !spans[0]?.struck);
  const entries = note.entries.filter(entry => {
    const isListed = entry.kind === 'item' && OPEN_HEADING.test(entry.headings.at(-1) ?? '');
    if (entry.kind === 'code' || entry.spans[0]?.struck || !(isListed || OPEN_MARK.test(entry.text))) return false;
    // Boxes in instructions are a checklist to go through each time.
    const isChecklist = !isListed && entry.text.startsWith('[ ]') && isInstruction(note);
    return !isChecklist && /^(present|planned)$/.test(contextStance(note, entry));
  });
  const items = [
    ...sections,
    ...entries.map(({ line, blockEndLine, text }) => ({ line, endLine: blockEndLine, title: text })),
  ];

  let taken = 0;
  const outermost = items
    .sort((a, b) => a.line - b.line)
    .filter(({ line, endLine }) => {
      const isNested = line <= taken;
      taken = Math.max(taken, endLine);
      return !isNested;
    });
  return outermost.filter(({ title }) => !CLOSED.test(title));
}

function changeSince({ repo, project, writtenAt }: Snapshot, anchor: Anchor): FileChange | undefined {
  if (!anchor.target) return undefined;
  const [latest] = repo.history.changesOf(relativePosix(project.checkout, anchor.target.file));
  return latest && repo.history.isAfter(latest.commit, writtenAt(anchor)) ? latest : undefined;
}
