/** What a person has saved on the proposed side of a diff, and not yet accepted. */
import * as v from 'valibot';
import type { Project } from '../project/project';
import { readStored, type StoredFile } from '../project/stored';
import { updateStored } from './lock';
import { QUEUE } from './queue';

const text = v.optional(v.string());
const Rewording = v.object({
  id: v.string(),
  answer: v.optional(v.object({ choice: text, text })),
  /** The diff as it was shown, with the person's text where they changed it. */
  files: v.array(v.object({ file: v.string(), before: text, after: text, typed: text })),
});
export type Rewording = v.InferOutput<typeof Rewording>;

const REWORDINGS: StoredFile<Rewording[]> = {
  name: 'rewordings.json',
  version: 1,
  schema: v.array(Rewording),
  empty: () => [],
};

export function listRewordings(project: Project): Rewording[] {
  return readStored(project, REWORDINGS);
}

/** It takes the place of an earlier one for that answer. Those of proposals that have left the queue go. */
export function keepRewording(project: Project, rewording: Rewording): void {
  const queued = new Set(readStored(project, QUEUE).proposals.map(({ id }) => id));
  const keyOf = ({ id, answer }: Rewording): string => JSON.stringify([id, answer?.choice, answer?.text]);
  const differs = rewording.files.some(({ after, typed = after }) => typed !== after);
  updateStored(project, REWORDINGS, all => [
    ...all.filter(other => queued.has(other.id) && keyOf(other) !== keyOf(rewording)),
    ...(differs ? [rewording] : []),
  ]);
}
