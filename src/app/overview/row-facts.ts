/** Adds to each row of an outline its pin, its dates and its source. */
import type { Entry, Note, Store } from '../../memory/types';
import { factsOf, type Marks } from '../../notes/facts';
import type { Target } from '../../notes/target';
import { isIndexLine } from '../../repairs/changes';
import type { Provenance } from '../../snapshot/provenance';
import type { Snapshot } from '../../snapshot/snapshot';
import type { Branch, RowFacts } from './outline';

const UNMARKED: Marks = { pinned: false, expired: false };

export function addRowFacts({ origins, today }: Snapshot, store: Store, outline: Branch[]): void {
  if (store.plainText) return;
  const readable = store.notes.filter(({ unreadable }) => !unreadable);
  const known = new Map(
    readable.map(note => {
      const entries = new Map(note.entries.map(entry => [entry.line, entry]));
      return [note.file, { note, entries, facts: factsOf(note, origins, today) }];
    }),
  );

  function factsOfRow({ file = '', line, kind, children }: Branch): RowFacts | undefined {
    const { note, entries, facts } = known.get(file) ?? {};
    if (!note || !facts || kind === 'cut') return undefined;
    if (line === undefined) {
      // An index has no front matter to hold marks. Its entries have their own.
      if (note.role === 'index') return undefined;
      const movable = note.role === 'topic' && store.holdsTopics;
      return { ...rowFacts(facts, { file }, sourceOf(facts.provenance)), lastUsed: facts.lastUsed?.date, movable };
    }
    const entry = kind === 'entry' ? entries?.get(line) : undefined;
    if (entry?.kind === 'code') return undefined;
    const own = facts.parts.find(part => part.line === line);
    const listed = own || !entry ? undefined : listedNote(note, entry, children);
    if (listed?.facts) return listed.facts;
    // A note's `metadata.source` is said once, on the note's own row.
    const source = entry && note.role !== 'topic' ? sourceOf(origins.provenance(note, entry)) : undefined;
    return rowFacts(own ?? UNMARKED, { file, line }, source?.session === undefined ? undefined : source);
  }

  const addFacts = (branch: Branch): void => {
    branch.children.forEach(addFacts);
    branch.facts = factsOfRow(branch);
  };
  outline.forEach(addFacts);
}

/** A line of the index that only lists a note stands for that note. */
function listedNote(index: Note, entry: Entry, [only, second]: Branch[]): Branch | undefined {
  if (only?.kind !== 'note' || second) return undefined;
  const span = entry.spans.find(({ kind }) => kind === 'link');
  return span && isIndexLine({ from: index, span }, entry) ? only : undefined;
}

function rowFacts(
  { pinned, expires, expired, confirmed }: Marks,
  target: Target,
  source: RowFacts['source'],
): RowFacts {
  return { pinned, expires, expired, confirmed, target, source };
}

function sourceOf({ basis, source, confidence, session }: Provenance): RowFacts['source'] {
  return basis === 'assumed' ? undefined : { source, confidence, session };
}
