/** Words of an entry that the repository speaks against. They are the subject of all rules in this folder. */
import type { Evidence } from '../../edits/draft';
import { startsWithin } from '../../memory/places';
import type { Premise } from '../../repo/branch';
import type { Moment } from '../../repo/history';

/** Some words of a note, on one line. */
export interface Words {
  line: number;
  column: number;
  text: string;
}

type Rewrite = Words & { replacement: string };

export type Spot = Words & { file: string };

export interface Outdated extends Spot {
  rule: 'stale-path' | 'stale-symbol' | 'stale-command' | 'stale-value' | 'contradiction';
  /** What a title calls it, where the flagged words alone say little. */
  subject?: string;
  /** What is so, as a sentence. */
  fact: string;
  evidence: Evidence[];
  premises: Premise[];
  /** When the project changed, where that decides whether the writer knew. */
  change?: Moment;
  /** Why the entry may be right all the same. With it, the finding is only a hint. */
  doubt?: string;
  /** Whether a "no" or "never" near the words is a cue. By default, only if the writer may have known of the change. */
  heedsDenial?: boolean;
  /** A line number that is off, which misleads less than a wrong name. */
  isMinor?: boolean;
  /** Its repair is worth no place in a dream, and is offered only as a quick fix. */
  onRequest?: boolean;
  /** Where the named code is now: a path from the top of the project, or a symbol's new name. */
  movedTo?: string;
  /** The words that the project has in place of the old. */
  rewrites?: Rewrite[];
  /**
   * What may be done without asking, if the entry is older than the change: `rename` is mechanical, `rewrite` is a diff
   * to read, and `archive` goes for an entry that is about nothing else.
   */
  remedy?: 'rename' | 'rewrite' | 'archive';
  /** Edits with one cause make one proposal. */
  cause: string;
}

/** What the flagged words should read. */
export function replacementOf({ line, column, text, rewrites }: Outdated): string | undefined {
  const own = rewrites?.find(each => startsWithin(each, { line, column, text }));
  const start = (own?.column ?? 0) - column;
  return own && text.slice(0, start) + own.replacement + text.slice(start + own.text.length);
}
