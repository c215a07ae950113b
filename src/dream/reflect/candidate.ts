/** What a finder or a model thinks memory should hold. Only the gate turns one into a proposal. */
import type { Draft } from '../../edits/draft';
import type { Place } from '../../memory/types';

/** Words that must occur, give or take white space, in the session or the file that is cited. */
export type Quote = { text: string; session: string } | { text: string; file: string };

export interface Lesson {
  title: string;
  type: 'user' | 'feedback' | 'project' | 'reference';
  /** What was learned, in a sentence or two. */
  fact: string;
  why: string;
  howToApply?: string;
}

export type Action =
  /** A new note with its index line. */
  | { op: 'add'; lesson: Lesson }
  /** `text` takes the place of an entry, whose old words go to the archive. */
  | { op: 'update'; entry: Place; text: string }
  | { op: 'invalidate'; entry: Place }
  /** Asks a person. Saying yes adds the lesson, if there is one; a typed answer becomes a note. */
  | { op: 'question'; question: string; lesson?: Lesson }
  /** Ready-made edits about entries that memory already holds, such as a move. They claim nothing new. */
  | ({ op: 'edit' } & Pick<Draft, 'changes' | 'choices' | 'reliesOn'>);

export interface Candidate {
  /** Kebab-case; it becomes the proposal's kind. */
  kind: string;
  by: 'finder' | 'model';
  title: string;
  /** Why it is proposed, for the person who decides. */
  why: string;
  quotes: Quote[];
  action: Action;
}

export interface Dropped {
  title: string;
  why: string;
}

export interface Verdicts {
  /** Best first. */
  drafts: Draft[];
  dropped: Dropped[];
  /** Sessions with a good candidate that found no room in this run. They stay due. */
  deferredSessions: string[];
}
