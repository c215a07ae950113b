import path from 'node:path';
import { rawOutputIn } from '../../../checks/lifecycle/raw-output';
import { noteAt } from '../../../checks/snapshot';
import { quoteLine } from '../changes';
import type { Planner } from '../planner';

export const planRawOutput: Planner = (snapshot, findings) =>
  findings
    .filter(({ rule }) => rule === 'raw-output')
    .flatMap(finding => {
      const { note } = noteAt(snapshot, finding);
      const output = rawOutputIn(note).find(({ line }) => line === finding.line);
      if (!output || !note.writable) return [];
      const { file, line, endLine, telling } = output;
      const lines = (telling.length > 0 ? telling : [line]).map(kept => note.lines[kept - 1] ?? '');
      return {
        phase: 'tidy',
        kind: 'trim-output',
        title: `Trim ${endLine - line + 1} lines of output in ${path.basename(file)}`,
        why: `${finding.message} The whole output goes to the archive, where search still finds it.`,
        evidence: [quoteLine(note, line)],
        harm: 'clutter',
        bulk: false,
        changes: [{ op: 'replace', file, line, endLine, lines, retire: { reason: 'It is raw output.' } }],
        findings: [finding.key],
      };
    });
