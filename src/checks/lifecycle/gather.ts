import path from 'node:path';
import { readText } from '../../base/files';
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
  /** Where a proposed hook would go. */
  localSettings: { file: string; text?: string };
}

export async function gatherLifecycle(repo: Repo, memory: Memory): Promise<Lifecycle> {
  const settings = path.join(repo.project.checkout, '.claude', 'settings.local.json');
  return {
    ...originsFrom(await gatherTraces(repo.project, memory)),
    expiries: memory.stores.flatMap(({ notes }) => notes.flatMap(expiriesIn)),
    stranded: gatherStranded(repo, memory),
    localSettings: { file: settings, text: readText(settings) },
  };
}
