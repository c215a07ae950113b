/** Runs the rules' repairs, and holds their drafts to what no repair may do. */
import { contentId } from '../base/hash';
import type { Conceal } from '../base/secrets/conceal';
import { linesTouchedBy, possibleChanges, type Change, type Draft } from '../edits/draft';
import { conflictsIn, whyOffLimits } from '../memory/off-limits';
import type { Place } from '../memory/types';
import { archivesPinned, isPinnedAt } from '../repairs/parts';
import { RULE_PARTS } from '../rules';
import type { Finding, Flagged } from '../rules/rule';
import type { Snapshot } from '../snapshot/snapshot';
import { rejectedRepairs } from '../state/decisions';
import { gatherVerdicts, wasWeighed } from '../verify/verdicts';
import type { CheckResult, Detection } from './check';

const REPAIRS = new Set(RULE_PARTS.flatMap(({ repair }) => repair ?? []));

/** The drafts of a dream, in the order in which they claim lines. */
export function planTidy({ snapshot, detections }: CheckResult): Draft[] {
  const due = detections.filter(({ rule, finding }) => finding.severity !== 'hint' && !rule.repairsOnRequest);
  // A person is not asked what a reader with the code at hand could not confirm.
  const verdicts = snapshot.gathered(gatherVerdicts);
  const weighed = new Set(due.flatMap(({ finding }) => (wasWeighed(verdicts.at(finding), finding) ? finding.key : [])));
  const isWeighed = ({ choices, findings }: Draft): boolean =>
    !!choices && findings.length > 0 && findings.every(key => weighed.has(key));
  const isWanted = (draft: Draft): boolean => !draft.onRequest && !isWeighed(draft);
  const drafts = plan(snapshot, due, isWanted);
  // What was rejected must not come back in the company of something new.
  const rejected = rejectedRepairs(snapshot.project);
  const returning = new Set(
    drafts.flatMap(({ kind, findings }) => {
      const old = findings.filter(key => rejected.get(kind)?.findings.has(key));
      return old.length < findings.length ? old : [];
    }),
  );
  const rest = due.filter(({ finding }) => !returning.has(finding.key));
  return returning.size > 0 ? plan(snapshot, rest, isWanted) : drafts;
}

/** For one of the check's own findings. A whole dream's drafts come first, since one cause is one proposal. */
export function planQuickFix(check: CheckResult, finding: Finding): Draft[] {
  const answers = (draft: Draft): boolean => draft.findings.includes(finding.key);
  const fromDream = planTidy(check).filter(answers);
  if (fromDream.length > 0) return fromDream;
  return plan(
    check.snapshot,
    check.detections.filter(each => each.finding === finding),
    answers,
  );
}

/** The repair of just these findings, without the others that a dream would join to them. */
export function planPart({ snapshot, detections }: CheckResult, keys: readonly string[]): Draft[] {
  const chosen = detections.filter(({ finding }) => keys.includes(finding.key));
  return plan(snapshot, chosen, ({ changes }) => changes.length > 0);
}

function plan(snapshot: Snapshot, detections: readonly Detection[], wanted: (draft: Draft) => boolean): Draft[] {
  // One proposal may cover many places, and those that may be edited still deserve theirs.
  const open = detections.filter(
    ({ rule, finding: { file, line } }) =>
      rule.isUnsafe === true || !isOffLimits(snapshot, { file, line, endLine: line }),
  );
  const keepsOut = (draft: Draft): boolean =>
    draft.harm === 'unsafe' ||
    !possibleChanges(draft).some(change => isOffLimits(snapshot, { file: change.file, ...linesTouchedBy(change) }));
  const drafts: Draft[] = [];
  const findings = open.map(({ finding }) => finding);
  for (const repair of REPAIRS) {
    const flagged = open.flatMap(({ rule, finding, subject }) =>
      rule.repair === repair && subject ? { ...subject, finding } : [],
    );
    const own = sparingPinned(snapshot, flagged, some => repair(snapshot, some, { earlier: drafts, findings }));
    drafts.push(...own.filter(draft => wanted(draft) && keepsOut(draft)));
  }
  return drafts
    .toSorted((a, b) => Number(canWait(a)) - Number(canWait(b)))
    .map(draft => concealWording(withGrounds(draft, detections), snapshot.secrets.conceal));
}

/** Keeps pinned text out of the archive, whatever a repair has in mind. */
function sparingPinned(
  snapshot: Snapshot,
  flagged: Flagged<object>[],
  repair: (flagged: Flagged<object>[]) => Draft[],
): Draft[] {
  const drafts = repair(flagged);
  const offends = ({ changes }: Pick<Draft, 'changes'>): boolean =>
    changes.some(change => archivesPinned(snapshot, change));
  const blamed = new Set(drafts.filter(offends).flatMap(draft => draft.findings));
  // One proposal may cover many notes, and those that are not pinned still deserve theirs.
  const rest = flagged.filter(({ finding }) => !(blamed.has(finding.key) && isPinnedAt(snapshot, finding)));
  return (rest.length < flagged.length ? repair(rest) : drafts).flatMap(draft => {
    if (offends(draft)) return [];
    if (!draft.choices?.some(offends)) return draft;
    const choices = draft.choices.filter(choice => !offends(choice));
    return draft.typed || choices.some(({ changes }) => changes.length > 0) ? { ...draft, choices } : [];
  });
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

/** Masks all that a draft says, which goes into the queue, the journal and reports. The lines that it writes stay exact. */
function concealWording(draft: Draft, conceal: Conceal): Draft {
  const { title, why, evidence, parts, changes, choices, typed } = draft;
  const reasons = (all: Change[]): Change[] =>
    all.map(change => ('retire' in change && change.retire ? { ...change, retire: conceal(change.retire) } : change));
  // An answer that started from masked text would write the mask.
  const initial = conceal(typed?.initial) === typed?.initial ? typed?.initial : undefined;
  return {
    ...draft,
    ...conceal({ title, why, evidence, parts }),
    changes: reasons(changes),
    ...(choices && {
      choices: choices.map(({ id, label, changes }) => ({ id, label: conceal(label), changes: reasons(changes) })),
    }),
    ...(typed && { typed: { ...typed, prompt: conceal(typed.prompt), initial, changes: reasons(typed.changes) } }),
  };
}

/** The same while a check finds the same thing, as surely, and would put the same words in its place. */
function groundOf({ key, severity, replacement }: Finding): string {
  return contentId(key, severity === 'hint', replacement);
}

/** A proposal's evidence can change while it waits, so it keeps what a check must still find at the accept. */
function withGrounds(draft: Draft, detections: readonly Detection[]): Draft {
  const own = detections.filter(({ rule, finding }) => rule.recheckedAtAccept && draft.findings.includes(finding.key));
  return own.length > 0 ? { ...draft, grounds: [...new Set(own.map(({ finding }) => groundOf(finding)))] } : draft;
}

/** Tells the proposals for which a fresh check no longer finds all the grounds. */
export function lapsedTest({ snapshot, findings }: CheckResult): (proposal: Pick<Draft, 'grounds'>) => boolean {
  // Evidence that git cannot give just now has not gone.
  if (snapshot.failure !== undefined) return () => false;
  const standing = new Set(findings.map(groundOf));
  return ({ grounds = [] }) => grounds.some(ground => !standing.has(ground));
}

export function lapsedIds(
  check: CheckResult,
  proposals: readonly (Pick<Draft, 'grounds'> & { id: string })[],
): Set<string> {
  return new Set(proposals.filter(lapsedTest(check)).map(({ id }) => id));
}
