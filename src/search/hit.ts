import { isLoaded } from '../memory/budget';
import { notesByFile } from '../memory/kinds';
import { noteTitle } from '../memory/metadata';
import type { Entry, Memory, Note, Place } from '../memory/types';
import type { Project } from '../project/project';
import { readStored } from '../project/stored';
import { openRepo } from '../repo/open';
import type { Archived } from '../state/archive';
import { describeFalsehood, gatherVerdicts, VERDICTS } from '../verify/verdicts';

/** One result of a search. For archived text, the place is where it stood when it left. */
export interface Hit extends Place {
  text: string;
  /** The note's title, then the headings above the entry. */
  trail: string[];
  /** The store's label, or "Archive". */
  store: string;
  /** The agent has it in its context from the start. */
  loaded: boolean;
  /** Higher is better, within one search. */
  score: number;
  /** Why a reader has found it false, while that verdict stands. */
  whyFalse?: string;
  archived?: Pick<Archived, 'id' | 'at' | 'reason' | 'successor' | 'quarantined'>;
}

export function entryHits({ stores }: Memory): { hit: Hit; note: Note; entry: Entry }[] {
  return stores.flatMap(store =>
    store.notes.flatMap(note =>
      note.entries.map(entry => {
        const { file, line, endLine, text, headings } = entry;
        const trail = [...new Set([noteTitle(note), ...headings])];
        const loaded = isLoaded(store, note, line);
        return { note, entry, hit: { file, line, endLine, text, trail, store: store.label, loaded, score: 0 } };
      }),
    ),
  );
}

/** Adds `whyFalse` to the hit of an entry that a reader has found false. A search reads the repository only when there is such a verdict. */
export async function falsehoodMarker(project: Project, memory: Memory): Promise<(hit: Hit) => Hit> {
  if (!readStored(project, VERDICTS).some(({ verdict }) => verdict === 'false')) return hit => hit;
  const verdicts = await gatherVerdicts({ repo: await openRepo(project), notes: notesByFile(memory) });
  return hit => {
    const found = hit.archived ? undefined : verdicts.at(hit);
    return found?.verdict === 'false' ? { ...hit, whyFalse: describeFalsehood(project, found) } : hit;
  };
}
