/** What a finder or a model thinks memory should hold. Only the gate turns one into a proposal. */
import type { Draft } from '../edits/draft';
import type { Place } from '../memory/types';
import type { Snapshot } from '../snapshot/snapshot';
import type { DirectiveGroup } from './directive-groups';
import type { Turn } from './turns';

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
  /** `text` takes the place of an entry, whose old words go to the archive with those that it `absorbs`. */
  | { op: 'update'; entry: Place; text: string; reason?: string; absorbs?: Place[] }
  | { op: 'invalidate'; entry: Place }
  /** Asks a person. Saying yes adds the lesson, if there is one; a typed answer becomes a note. */
  | { op: 'question'; question: string; lesson?: Lesson }
  /** Ready-made edits about entries that memory already holds, such as a move. They claim nothing new. */
  | ({ op: 'edit' } & Pick<Draft, 'changes' | 'choices' | 'reliesOn'>);

/** The kind that gets the first places in a run. */
export const REPEATED_CORRECTION = 'repeated-correction';

export interface Candidate {
  /** Kebab-case; it becomes the proposal's kind. */
  kind: string;
  by: 'finder' | 'model';
  title: string;
  /** Why it is proposed, for the person who decides. */
  why: string;
  quotes: Quote[];
  action: Action;
  /** The id of the doubtful pair that it settles. */
  pair?: string;
}

/** A finder's candidate for a new note. `heading` stands before the lesson's title. */
export function newLesson(kind: string, heading: string, lesson: Lesson, why: string, quotes: Quote[]): Candidate {
  return { kind, by: 'finder', title: `${heading}: ${lesson.title}`, why, quotes, action: { op: 'add', lesson } };
}

/** What accepting would make memory say. */
export function claimOf({ action }: Candidate): string | undefined {
  if (action.op === 'update') return action.text;
  return action.op === 'add' || action.op === 'question' ? action.lesson?.fact : undefined;
}

/** All the words that accepting would write. */
export function writtenBy({ action }: Candidate): string[] {
  if (action.op === 'update') return [action.text, action.reason ?? ''];
  const lesson = action.op === 'add' || action.op === 'question' ? action.lesson : undefined;
  return lesson ? [lesson.title, lesson.fact, lesson.why, lesson.howToApply ?? ''] : [];
}

/** The same candidate with every text but its quotes rewritten. */
export function reworded(candidate: Candidate, reword: (text: string) => string): Candidate {
  const rewordLesson = ({ type, title, fact, why, howToApply }: Lesson): Lesson => ({
    type,
    title: reword(title),
    fact: reword(fact),
    why: reword(why),
    howToApply: howToApply && reword(howToApply),
  });
  let { action } = candidate;
  if (action.op === 'add') action = { ...action, lesson: rewordLesson(action.lesson) };
  if (action.op === 'update') {
    action = { ...action, text: reword(action.text), reason: action.reason && reword(action.reason) };
  }
  if (action.op === 'question') {
    action = { ...action, question: reword(action.question), lesson: action.lesson && rewordLesson(action.lesson) };
  }
  return { ...candidate, title: reword(candidate.title), why: reword(candidate.why), action };
}

export interface Dropped {
  title: string;
  why: string;
}

export interface Verdicts {
  /** Best first. */
  drafts: Draft[];
  dropped: Dropped[];
  /** The candidates that found no room in this run. Their sessions and pairs stay due. */
  postponed: Candidate[];
}

export interface FinderInput {
  snapshot: Snapshot;
  /** Oldest first. Only the `fresh` ones may give rise to a candidate. */
  turns: readonly Turn[];
  groups: readonly DirectiveGroup[];
}

/** Looks for one kind of lesson, without a model. Pure and deterministic. */
export type Finder = (input: FinderInput) => Candidate[];
