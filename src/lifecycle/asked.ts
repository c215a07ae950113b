import type { Change, Draft } from '../edits/draft';

/** `id` is what `undo` takes. There is none where memory already was as asked. */
export interface Changed {
  id?: string;
  title: string;
  files: string[];
}

/** The draft of a change that a person has asked for outright, which needs no evidence. */
export function askedFor(kind: string, title: string, changes: Change[]): Draft {
  const why = 'You asked for it.';
  return { phase: 'tidy', kind, title, why, evidence: [], harm: 'clutter', bulk: false, changes, findings: [] };
}
