import { person, ran, writeSession } from './transcripts';

/** A step for `mockApi`: the reply of a dream's model. */
export const reply = (candidates = [], rest = {}) => ({ answer: { candidates, pairs: [], carry: '', ...rest } });

export const candidate = fields => ({
  action: 'add',
  kind: 'consequence',
  title: 'A lesson',
  text: '',
  why: 'It came up.',
  entry: '',
  quotes: [],
  ...fields,
});

/** Words in which no model-free finder sees a lesson, and the candidate that a model makes of them. */
export const SAID = 'The invoice export timed out again with the nightly backup running, same as last month.';
export const LESSON = candidate({
  title: 'Invoice export and the backup',
  text: 'The invoice export times out while the nightly backup is running.',
  quotes: [{ source: 'one', text: 'The invoice export timed out again with the nightly backup running' }],
});
export const writeLessonSession = box => writeSession(box, 'one', [person(SAID), ran('ls')]);

export function writeModelSettings(box, model, rest = {}) {
  return box.write({ '~/.nightjar/settings.json': JSON.stringify({ model, ...rest }) });
}

/** The lines of material in a request's text. */
export const materialOf = text =>
  text
    .split('\n')
    .filter(line => /^\{"(?!type)/.test(line))
    .map(line => JSON.parse(line));
