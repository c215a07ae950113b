import type { Finding } from '../../checks/rule';
import type { Snapshot } from '../../checks/snapshot';
import type { Draft } from '../../edits/draft';

/**
 * Turns findings into drafts; pure and deterministic. A dream passes every finding but the hints, and a quick fix
 * passes just its own. `earlier` holds the drafts of the planners before this one in the list.
 */
export type Planner = (snapshot: Snapshot, findings: readonly Finding[], earlier: readonly Draft[]) => Draft[];
