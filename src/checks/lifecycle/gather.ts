import { readGuards, type Guard } from '../../guards/guard';
import { expiriesIn, type Expiry } from '../../memory/shelf-life';
import type { Memory } from '../../memory/types';
import type { Repo } from '../../repo/repo';
import { gatherTraces } from '../../transcripts/traces/traces';
import { originsFrom, type Origins } from './provenance';
import { gatherStranded, type Stranded } from './stranded';

/** Where notes came from, how long they hold, and which were left behind. */
export interface Lifecycle extends Origins {
  expiries: Expiry[];
  stranded: Stranded[];
  guards: Guard[];
}

export async function gatherLifecycle(repo: Repo, memory: Memory): Promise<Lifecycle> {
  return {
    ...originsFrom(await gatherTraces(repo.project, memory)),
    expiries: memory.stores.flatMap(({ notes }) => notes.flatMap(expiriesIn)),
    stranded: gatherStranded(repo, memory),
    guards: readGuards(repo.project).guards,
  };
}
