/** A note or a section that is mostly about code that is gone leaves in one piece. */
import path from 'node:path';
import type { Anchor } from '../../../anchors/types';
import { groupBy } from '../../../base/collections';
import { isRider } from '../../../checks/pairs/standing';
import { noteAt, type Snapshot } from '../../../checks/snapshot';
import type { Change, Draft, Retirement } from '../../../edits/draft';
import { holdsLessons } from '../../../memory/kinds';
import { isPinned } from '../../../memory/metadata';
import { holds } from '../../../memory/places';
import type { Lines, Note } from '../../../memory/types';
import { archiveLines, archiveNote } from '../changes';
import { aboutAnchors, whatHappened, type Flagged } from './flagged';

const FEWEST_DEAD_ENTRIES = 3;
/** Of its entries, and of the names that it has. */
const MOST = 0.6;

export function planOutdated(snapshot: Snapshot, gone: readonly Flagged[]): Draft[] {
  const anchorsByNote = groupBy(snapshot.anchors, ({ file }) => file);
  return [...groupBy(gone, ({ file }) => file)].flatMap(([file, own]) => {
    const { note } = noteAt(snapshot, { file });
    if (holdsLessons(note) || isPinned(note)) return [];

    const propose = (what: string, lines: Lines, archive: (retire: Retirement) => Change[]): Draft[] => {
      const dead = own.filter(anchor => holds(lines, anchor));
      const tally = tallyOutdated(note, lines, dead, anchorsByNote.get(file) ?? []);
      if (tally === undefined) return [];
      const why = `${tally} ${whatHappened(dead)}`;
      const title = `Archive ${what}, which is mostly outdated`;
      const changes = archive({ reason: why });
      return [{ ...aboutAnchors(snapshot, dead), kind: 'archive-stale', title, why, bulk: false, changes }];
    };

    if (note.role === 'topic' || note.role === 'rule') {
      const whole = { line: 1, endLine: note.lines.length };
      const drafts = propose(path.basename(file), whole, retire => archiveNote(snapshot, note, retire));
      if (drafts.length > 0) return drafts;
    }
    let archivedUpTo = 0;
    return note.sections.flatMap(section => {
      if (section.level === 1 || section.line <= archivedUpTo || isPinned(note, section)) return [];
      if (leadsToNotes(snapshot, note, section)) return [];
      const what = `"${section.title}" in ${path.basename(file)}`;
      const drafts = propose(what, section, retire => [archiveLines(note, section, retire)]);
      if (drafts.length > 0) archivedUpTo = section.endLine;
      return drafts;
    });
  });
}

/** Says how much of these lines is outdated, if that is most of them. */
function tallyOutdated(note: Note, lines: Lines, dead: Flagged[], anchors: Anchor[]): string | undefined {
  const entries = note.entries.filter(entry => holds(lines, entry) && !isRider(entry));
  const deadEntries = entries.filter(entry => dead.some(anchor => holds(entry, anchor))).length;
  const lost = new Set(dead.map(({ cause }) => cause.from)).size;
  const live = anchors.filter(anchor => holds(lines, anchor) && anchor.target && !anchor.target.isFolder);
  const left = new Set(live.map(({ target }) => target?.symbol ?? target?.file)).size;
  const isTitle = dead.some(({ line }) => line === lines.line);
  if (isTitle && lost >= left) return 'Its heading names code that is gone.';
  const isMostly = deadEntries >= Math.max(FEWEST_DEAD_ENTRIES, entries.length * MOST) && lost >= (lost + left) * MOST;
  return isMostly ? `${deadEntries} of its ${entries.length} entries name code that is gone.` : undefined;
}

/** Without such a section of the index, the notes behind it would be lost to the agent. */
function leadsToNotes(snapshot: Snapshot, note: Note, section: Lines): boolean {
  const pointers = snapshot.links.pointers.get(noteAt(snapshot, note).store) ?? [];
  return note.role === 'index' && pointers.some(({ from, to, span }) => from === note && to && holds(section, span));
}
