/** What `stale-path` and `stale-symbol` share. */
import type { Anchor, Cause } from '../anchors/types';
import { uniqueBy } from '../base/collections';
import { placeKey } from '../memory/places';
import { commitEvidence, type Claim } from './rule';
import type { Snapshot } from './snapshot';

export type StaleAnchor = Anchor & { cause: Cause };

/** The anchors that are out of date without their entry saying so. A link to a lost note is `broken-link`'s. */
export function staleAnchors({ anchors, links }: Pick<Snapshot, 'anchors' | 'links'>): StaleAnchor[] {
  const deadLinks = new Set(links.dead.map(({ from, span }) => placeKey({ ...span, file: from.file })));
  const stale = anchors.filter((anchor): anchor is StaleAnchor => anchor.cause !== undefined && !anchor.cause.isTold);
  return stale.filter(anchor => !deadLinks.has(placeKey(anchor)));
}

export function staleClaims(snapshot: Snapshot, kind: Anchor['kind']): Claim[] {
  const own = staleAnchors(snapshot).filter(anchor => anchor.kind === kind);
  // `{a,b}.ts` is two anchors in one place.
  const surestFirst = own.toSorted((a, b) => Number(Boolean(a.cause.doubt)) - Number(Boolean(b.cause.doubt)));
  return uniqueBy(surestFirst, placeKey).map(anchor => {
    const { file, line, column, text, cause } = anchor;
    return {
      file,
      line,
      endLine: line,
      column,
      text,
      severity: cause.doubt === undefined ? (cause.kind === 'drifted' ? 'info' : undefined) : 'hint',
      message: [`${tell(anchor)}.`, cause.doubt].filter(Boolean).join(' '),
      replacement: replacementOf(anchor),
      evidence: commitEvidence(cause.commit),
    };
  });
}

/** "src/api.ts was renamed to src/client.ts in 3f2a1c9, 2026-11-02". */
export function tell({ text, cause }: StaleAnchor): string {
  return `${cause.kind === 'drifted' ? text : cause.from} ${cause.story}`;
}

function replacementOf({ text, column, cause: { rewrite } }: StaleAnchor): string | undefined {
  if (!rewrite) return undefined;
  const start = rewrite.column - column;
  return text.slice(0, start) + rewrite.replacement + text.slice(start + rewrite.text.length);
}
