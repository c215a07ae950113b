import { groupBy } from '../../../base/collections';
import type { Finding } from '../../../checks/rule';
import { noteAt, type Snapshot } from '../../../checks/snapshot';
import type { Draft } from '../../../edits/draft';
import { entryAt } from '../../../memory/metadata';
import type { Entry, Note } from '../../../memory/types';
import { quoteLine } from '../changes';
import type { Planner } from '../planner';
import { archivePart, nameOf, onlyNoteBehind } from './parts';

/** A topic note goes whole, since a stranger who wrote one line of it may have shaped the rest. Elsewhere the entry goes. */
export const planQuarantine: Planner = (snapshot, findings) => {
  const untrusted = findings.filter(({ rule }) => rule === 'untrusted-source');
  const groups = groupBy(untrusted, finding => {
    const { note } = noteAt(snapshot, finding);
    return note.role === 'topic' ? note : (onlyNoteBehind(snapshot, finding) ?? entryAt(note, finding.line) ?? finding);
  });
  return [...groups].flatMap(([unit, group]) => quarantine(snapshot, unit, group));
};

function quarantine(snapshot: Snapshot, unit: Note | Entry | Finding, group: [Finding, ...Finding[]]): Draft[] {
  const [{ message }] = group;
  const { note } = noteAt(snapshot, unit);
  const { line = 0, endLine = 0 } = note.frontMatter ?? {};
  const isWhole = 'role' in unit || (line <= unit.line && unit.line <= endLine);
  const part = isWhole ? undefined : { ...unit, endLine: 'blockEndLine' in unit ? unit.blockEndLine : unit.endLine };
  const changes = archivePart(snapshot, note, part, { reason: message, quarantined: true });
  if (changes.length === 0) return [];
  return [
    {
      phase: 'tidy',
      kind: 'quarantine',
      title: `Quarantine ${nameOf(note, part)}`,
      why: `${message} In quarantine it is out of the agent's reach until you release it.`,
      evidence: group.flatMap(finding => [
        quoteLine(noteAt(snapshot, finding).note, finding.line),
        ...finding.evidence,
      ]),
      harm: 'unsafe',
      bulk: false,
      changes,
      findings: group.map(({ key }) => key),
    },
  ];
}
