import type { CheckResult } from '../../checks/check';
import type { Finding } from '../../checks/rule';
import type { Snapshot } from '../../checks/snapshot';
import { linesTouchedBy, possibleChanges, type Draft } from '../../edits/draft';
import { conflictsIn, whyOffLimits } from '../../memory/off-limits';
import type { Place } from '../../memory/types';
import { withGrounds } from '../grounds';
import { planBudget } from './budget';
import { planDates } from './dates';
import { planContradictions } from './contradictions';
import { planDuplicates } from './duplicates';
import { planFrontMatter } from './front-matter';
import { planFullFile } from './full-file';
import { concealWording } from './lifecycle/conceal';
import { planExpiry } from './lifecycle/expiry';
import { planMisplaced } from './lifecycle/misplaced';
import { planMissingWhy } from './lifecycle/missing-why';
import { planPerishable } from './lifecycle/perishable';
import { sparingPinned } from './lifecycle/pinned';
import { planQuarantine } from './lifecycle/quarantine';
import { planRawOutput } from './lifecycle/raw-output';
import { planSecrets } from './lifecycle/secrets';
import { planStranded } from './lifecycle/stranded';
import { planLinks } from './links';
import { planOutdated } from './outdated';
import type { Planner } from './planner';
import { planRuleScopes } from './rule-scopes';
import { planSplitInstructions } from './split-instructions';
import { planUnindexed } from './unindexed';

/** Where two drafts touch the same lines the later one waits, so removals come first and the budget last. */
// prettier-ignore
const PLANNERS: readonly Planner[] = [
  planQuarantine,
  planSecrets,
  planExpiry,
  planOutdated,
  planContradictions,
  planDuplicates,
  planLinks,
  planFrontMatter,
  planRuleScopes,
  planDates,
  planRawOutput,
  planPerishable,
  planMisplaced,
  planMissingWhy,
  planStranded,
  planUnindexed,
  planSplitInstructions,
  planFullFile,
  planBudget,
];

/** Advice that costs the agent nothing yet. Like a hint, it makes a proposal only through its quick fix. */
const ON_REQUEST = new Set(['index-near-budget', 'long-instructions']);

/** What they find must leave memory wherever it stands. */
const UNSAFE = new Set(['secret', 'untrusted-source']);

/** The drafts of a dream, in the order in which they claim lines. */
export function planTidy({ snapshot, findings }: CheckResult): Draft[] {
  const due = findings.filter(({ rule, severity }) => severity !== 'hint' && !ON_REQUEST.has(rule));
  return plan(snapshot, due, ({ onRequest }) => !onRequest);
}

/** The drafts that answer one finding: those of a whole dream where it has some, since one cause is one proposal. */
export function planQuickFix(check: CheckResult, finding: Finding): Draft[] {
  const answers = (draft: Draft): boolean => draft.findings.includes(finding.key);
  const fromDream = planTidy(check).filter(answers);
  return fromDream.length > 0 ? fromDream : plan(check.snapshot, [finding], answers);
}

function plan(snapshot: Snapshot, findings: readonly Finding[], wanted: (draft: Draft) => boolean): Draft[] {
  // One proposal may cover many places, and those that may be edited still deserve theirs.
  const open = findings.filter(
    ({ rule, file, line }) => UNSAFE.has(rule) || !isOffLimits(snapshot, { file, line, endLine: line }),
  );
  const keepsOut = (draft: Draft): boolean =>
    draft.harm === 'unsafe' ||
    !possibleChanges(draft).some(change => isOffLimits(snapshot, { file: change.file, ...linesTouchedBy(change) }));
  const drafts: Draft[] = [];
  for (const planner of PLANNERS)
    drafts.push(
      ...sparingPinned(planner)(snapshot, open, [...drafts]).filter(draft => wanted(draft) && keepsOut(draft)),
    );
  return drafts
    .toSorted((a, b) => Number(canWait(a)) - Number(canWait(b)))
    .map(draft => concealWording(withGrounds(draft, findings), snapshot.secrets.conceal));
}

/** Until a conflict is resolved, nobody knows what the rest of its note will stand beside. */
function isOffLimits({ notes }: Snapshot, place: Place): boolean {
  const note = notes.get(place.file)?.note;
  return note !== undefined && (conflictsIn(note).length > 0 || whyOffLimits(note, place) !== undefined);
}

/** A question may stay unanswered for weeks, so it must not hold up an edit to the same lines. */
function canWait({ changes, harm }: Draft): boolean {
  return changes.length === 0 && harm !== 'unsafe';
}
