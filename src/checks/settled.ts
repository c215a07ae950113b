/** Which findings of the rules a verdict has settled. */
import { repeatsByVerdict } from '../rules/verdicts';
import type { Finding, Rule } from '../rules/rule';
import type { Snapshot } from '../snapshot/snapshot';
import { gatherVerdicts } from '../verify/verdicts';

export function withoutSettled<T extends { rule: Rule; finding: Finding }>(snapshot: Snapshot, found: T[]): T[] {
  const verdicts = snapshot.gathered(gatherVerdicts);
  return found.filter(({ rule, finding }) => {
    const own = verdicts.at(finding);
    if (rule.id === repeatsByVerdict.id) return rule === repeatsByVerdict || own?.verdict !== 'repeats';
    if (!rule.doubtsEntry) return true;
    // Only a doubt that the reader knew of is settled, so a file that goes later is still reported.
    if (own?.doubts.includes(finding.key) && (own.verdict === 'holds' || own.verdict === 'false')) return false;
    // Of two entries that contradict each other, the false one has its own finding.
    return !finding.related.some(other => verdicts.at(other)?.verdict === 'false');
  });
}
