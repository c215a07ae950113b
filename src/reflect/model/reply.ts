/** The form of the model's answer. It is flat, with every field required, since every back end can enforce that. */
import * as v from 'valibot';
import { answerSchema, readAnswer } from '../../requests/answer';

const text = (description: string): v.GenericSchema<string> => v.pipe(v.string(), v.description(description));

const Suggestion = v.object({
  action: v.picklist(['add', 'update', 'invalidate', 'question', 'nothing']),
  kind: v.picklist(['preference', 'decision', 'fix', 'failed-approach', 'consequence', 'hand-off', 'opposed-decision']),
  title: text('A few words that name the subject.'),
  text: text(
    'For add, the fact in a sentence or two. For update, the whole new entry. For question, the question. Else empty.',
  ),
  why: text('The reason behind the fact, or for the action.'),
  entry: text('For update and invalidate, the id of the entry. Else empty.'),
  quotes: v.array(
    v.object({
      source: text('The id of a session, or the path of a note or runbook.'),
      text: text('The exact words.'),
    }),
  ),
});
export type Suggestion = v.InferOutput<typeof Suggestion>;

const Judgement = v.object({
  pair: text('The id of the pair.'),
  verdict: v.picklist(['same', 'conflict', 'distinct']),
  why: text('One sentence.'),
  merged: text('For same, the entry that takes the place of both. Else empty.'),
});
export type Judgement = v.InferOutput<typeof Judgement>;

const Reply = v.object({
  candidates: v.array(Suggestion),
  pairs: v.array(Judgement),
  carry: text('A few lines on open threads, such as hand-offs, to keep in mind for later sessions. May be empty.'),
});
export type Reply = v.InferOutput<typeof Reply>;

export const replySchema = (): Record<string, unknown> => answerSchema(Reply);

export const readReply = (answer: unknown): Reply => readAnswer(Reply, answer);
