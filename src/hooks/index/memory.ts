/** What `recall` and `seeds` know of memory, worked out ahead. Secrets in it are masked. */
import { dayOf } from '../../base/dates';
import type { Site } from '../../project/project';
import type { HookEvent } from '../events';
import type { Remark } from '../feature';
import type { TermIndex } from '../recall/terms';
import type { Seed } from '../seeds/wake';
import { partsOf, readParts, type Parts } from './file';
import { areCurrent, type Stamps } from './stamps';

export const MEMORY_INDEX = 'memory';

/** A line that may be said. */
export interface Recalled extends Remark {
  /** It is from a subagent's own memory, and for that subagent alone. */
  agent?: string;
}

export interface MemoryIndex {
  /** The notes and the archive. Any change to them counts at once, so quarantined text is never said. */
  sources: Stamps;
  /** The code and the day, which tell what is stale. They change all the time, and count when a session starts. */
  evidence: { day: string; stamps: Stamps };
  entries: Recalled[];
  /** An entry's id, here and in `anchored`, is its position in `entries`. */
  terms: TermIndex;
  /** By the path key of a file of code. */
  anchored: Partial<Record<string, { id: number; symbol?: string }[]>>;
  /** Loaded entries that are false or expired. */
  stale: Recalled[];
  /** Overruns and duplicates, with the path keys of the notes that they involve. */
  faults: (Remark & { files: string[] })[];
  seeds: Seed[];
}

export async function memoryIndex(site: Site, event: HookEvent): Promise<Parts<MemoryIndex>> {
  const kept = readParts<MemoryIndex>(site, MEMORY_INDEX);
  if (kept && areCurrent(kept('sources'))) {
    if (event.hook_event_name !== 'SessionStart') return kept;
    const { day, stamps } = kept('evidence');
    if (day === dayOf(site.surroundings.now()) && areCurrent(stamps)) return kept;
  }
  const { buildMemoryIndex } = await (await import('../slow-work')).memoryIndexer();
  return partsOf(await buildMemoryIndex(site));
}

export function isFor({ agent_type }: HookEvent): (recalled: Recalled) => boolean {
  return ({ agent }) => agent === undefined || agent === agent_type;
}
