import { noteAt } from '../../../checks/snapshot';
import { ANSWER } from '../../../edits/draft';
import { entryAt } from '../../../memory/metadata';
import { quoteLine } from '../changes';
import type { Planner } from '../planner';
import { nameOf } from './parts';

export const planMissingWhy: Planner = (snapshot, findings) =>
  findings
    .filter(({ rule }) => rule === 'missing-why')
    .flatMap(finding => {
      const { note } = noteAt(snapshot, finding);
      const entry = entryAt(note, finding.line);
      if (!entry || !note.writable) return [];
      const { file, endLine } = entry;
      const last = (note.lines[endLine - 1] ?? '').trimEnd();
      const why = `**Why:** ${ANSWER}`;
      // A list keeps one line for each item; a note has the agent's own form.
      const lines = entry.kind === 'item' ? [`${last}${/[.!>]$/.test(last) ? '' : '.'} ${why}`] : [last, '', why];
      return {
        phase: 'tidy',
        kind: 'ask-why',
        title: `Why ${nameOf(note, entry)}?`,
        why: finding.message,
        evidence: [quoteLine(note, entry.line)],
        harm: 'clutter',
        bulk: false,
        changes: [],
        typed: {
          prompt: 'The reason for this decision',
          format: 'text',
          changes: [{ op: 'replace', file, line: endLine, endLine, lines }],
        },
        findings: [finding.key],
      };
    });
