import type { Candidate } from '../candidate';
import type { Located } from './quotes';

/** A candidate on its way through the gate, with its quotes found. */
export interface Case {
  candidate: Candidate;
  quotes: Located[];
  /** When its latest quote was said. */
  time: number;
}

/** The case, perhaps amended, or the reason to drop it. */
export type Ruling = Case | string;
