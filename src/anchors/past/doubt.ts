/** A name has gone. Does the entry still claim that it is there? The dates say much, and the words the rest. */
import path from 'node:path';
import { entryAt, textField } from '../../memory/metadata';
import type { Note, Store } from '../../memory/types';
import type { Repo } from '../../repo/repo';
import { REPORTS_A_DEED, SPEAKS_OF_CHANGE } from '../reading/cues';
import { entryStance, type Stance } from '../reading/stance';
import type { Anchor, Cause } from '../types';
import type { WrittenAt } from '../written';

const DOUBTS: Partial<Record<Stance, string>> = {
  past: 'The entry may be telling of the past.',
  planned: 'The entry may be telling of a plan.',
  example: 'The entry may only be giving an example.',
  elsewhere: 'The entry may be about another repository or branch.',
};

type Verdict = Pick<Cause, 'doubt' | 'isTold'>;

/** Adds to each cause in a note whether the note knows of it, or why it may be right all the same. */
export function weigh(repo: Repo, store: Store, note: Note, anchors: Anchor[], writtenAt: WrittenAt): Anchor[] {
  const distanced = anchors.filter(({ cause, stance }) => cause && ['removed', 'past', 'elsewhere'].includes(stance));

  const verdictOn = (anchor: Anchor, cause: Cause): Verdict => {
    const commit = cause.commit && repo.history.commit(cause.commit.id);
    const wentLater = commit !== undefined && repo.history.isAfter(commit, writtenAt(anchor));
    // An example that was a real file when it was given is a pointer like any other.
    const stance = anchor.stance === 'example' && anchor.kind === 'path' && wentLater ? 'present' : anchor.stance;
    if (stance !== 'present') return wentLater && DOUBTS[stance] ? { doubt: DOUBTS[stance] } : { isTold: true };
    if (cause.doubt !== undefined) return {};
    if (store.shared) return { doubt: 'Another project shares this memory, and the entry may be its own.' };

    // What one sentence sets in the past stays there for the rest of its entry, or for a writer who knew, of the note.
    const sharesCause = (other: Anchor): boolean =>
      other.cause?.from === cause.from || other.cause?.commit?.id === commit?.id;
    if (distanced.some(other => (!wentLater || other.entry === anchor.entry) && sharesCause(other))) {
      return { doubt: 'Other words of the note suggest that it is not about the code as it is.' };
    }
    const mayKnow = !wentLater && cause.kind !== 'drifted' && (!isPointed(anchor) || isAboutChange(note, anchor));
    return mayKnow ? { doubt: 'That was before the line was written, so its writer may have known.' } : {};
  };
  return anchors.map(anchor =>
    anchor.cause ? { ...anchor, cause: { ...anchor.cause, ...verdictOn(anchor, anchor.cause) } } : anchor,
  );
}

/** A code span of its own, and more than a word such as `Services/` that a convention might use. */
function isPointed({ form, text }: Anchor): boolean {
  return form === 'code' && !/^[^/]+\/$/.test(text);
}

/** The slightest sign counts here, in the entry, its headings or what the note calls itself. */
function isAboutChange(note: Note, { line, text: words }: Anchor): boolean {
  const entry = entryAt(note, line);
  if (!entry || entryStance(note, entry) !== 'present') return true;
  if (REPORTS_A_DEED.test(entry.text.slice(0, Math.max(0, entry.text.indexOf(words))))) return true;
  const prose = entry.spans.flatMap(({ kind, text }) => (kind === 'text' ? text : []));
  const name = path.basename(note.file, '.md').replace(/[-_]/g, ' ');
  return SPEAKS_OF_CHANGE.test([...prose, ...entry.headings, name, textField(note, 'description')].join(' '));
}
