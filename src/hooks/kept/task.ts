/** The task at hand, one for each checkout. Every change is a record of its own, so two writers lose nothing. */
import { contentId } from '../../base/hash';
import type { Site } from '../../project/project';
import { appendRecord, readRecords, type RecordFile } from '../../project/records';

export interface Task {
  goal: string;
  next?: string;
  /** Oldest first. */
  ruledOut: string[];
  updated: string;
}

export interface TaskStep {
  op: 'start' | 'next' | 'rule-out' | 'done';
  /** One line, with secrets masked. */
  text: string;
}

const fileOf = ({ checkout }: Site): RecordFile<TaskStep & { at: string }> => ({
  name: `hooks/tasks/${contentId(checkout)}.jsonl`,
  version: 1,
});

export function recordTaskStep(site: Site, step: TaskStep): void {
  appendRecord(site, fileOf(site), { ...step, at: site.surroundings.now().toISOString() });
}

export function readTask(site: Site): Task | undefined {
  const all = readRecords(site, fileOf(site));
  const steps = all.slice(all.findLastIndex(({ op }) => op === 'start' || op === 'done'));
  const [first] = steps;
  if (first?.op !== 'start') return undefined;
  const textsOf = (op: TaskStep['op']): string[] => steps.filter(step => step.op === op).map(({ text }) => text);
  return {
    goal: first.text,
    next: textsOf('next').at(-1),
    ruledOut: [...new Set(textsOf('rule-out'))],
    updated: (steps.at(-1) ?? first).at,
  };
}
