/** What people have decided. The proposed text is kept, so that reflection can tell a rewording of it. */
import * as v from 'valibot';
import { groupBy } from '../base/collections';
import type { Project } from '../project/project';
import { readStored, type StoredFile } from '../project/stored';

const Decision = v.object({
  id: v.string(),
  subject: v.string(),
  phase: v.picklist(['tidy', 'reflect']),
  kind: v.string(),
  title: v.string(),
  /** The lines that it adds. */
  text: v.string(),
  /** The keys of the findings that it answers. */
  findings: v.optional(v.array(v.string())),
  /** The ids of the lines that it changes, by their content. */
  lines: v.optional(v.array(v.string())),
  /** `duplicate` is rejected as known already; `invalid` was accepted and later found to be wrong. */
  verdict: v.picklist(['accepted', 'rejected', 'duplicate', 'invalid']),
  reason: v.optional(v.string()),
  at: v.string(),
});
export type Decision = v.InferOutput<typeof Decision>;
export type Figures = Record<Decision['verdict'], number>;

export const DECISIONS: StoredFile<Decision[]> = {
  name: 'decisions.json',
  version: 1,
  schema: v.array(Decision),
  empty: () => [],
};

/** Oldest first. */
export function listDecisions(project: Project): Decision[] {
  return readStored(project, DECISIONS);
}

/** The decisions against a proposal that no later one has overruled. */
export function standingRejections(project: Project): Decision[] {
  const latest = new Map(listDecisions(project).map(decision => [decision.id, decision]));
  return [...latest.values()].filter(({ verdict }) => verdict !== 'accepted');
}

/** The ids and subjects that are not to be proposed again. */
export function rejectedSubjects(project: Project): Set<string> {
  return new Set(standingRejections(project).flatMap(({ id, subject }) => [id, subject]));
}

/** By kind, the findings and the lines of all rejected repairs. Unlike an id, they outlast a change in how repairs are grouped. */
export function rejectedRepairs(project: Project): Map<string, { findings: Set<string>; lines: Set<string> }> {
  const repairs = standingRejections(project).filter(({ phase }) => phase === 'tidy');
  return new Map(
    [...groupBy(repairs, ({ kind }) => kind)].map(([kind, own]) => [
      kind,
      {
        findings: new Set(own.flatMap(({ findings = [] }) => findings)),
        lines: new Set(own.flatMap(({ lines = [] }) => lines)),
      },
    ]),
  );
}

export function figuresOf(decisions: readonly Decision[]): Figures {
  const figures = { accepted: 0, rejected: 0, duplicate: 0, invalid: 0 };
  for (const { verdict } of decisions) figures[verdict]++;
  return figures;
}
