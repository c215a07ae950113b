/** Turns a draft's line numbers into line ids, and names it by its content. */
import { contentId } from '../base/hash';
import type { Draft } from '../edits/draft';
import type { Edit } from '../edits/edit';
import type { FileWeaves } from '../edits/weaves';
import { shownLines } from '../edits/weave';
import { footprintOf, type Queued } from './queue';

/** `weaves` must hold the files as the planner of the draft read them. */
export function weaveDraft(weaves: FileWeaves, draft: Draft): Queued {
  const { phase, kind, title, why, evidence, harm, findings, choices, typed, reliesOn = [] } = draft;
  const queued: Queued = {
    id: '',
    subject: '',
    phase,
    kind,
    title,
    why,
    evidence,
    harm,
    findings,
    grounds: draft.grounds,
    parts: draft.parts,
    waits: true,
    bulk: draft.bulk && phase === 'tidy' && !choices && !typed,
    reverifies: draft.reverifies ?? false,
    edits: weaves.reserve(draft.changes),
    choices: choices?.map(({ id, label, changes }) => ({ id, label, edits: weaves.reserve(changes) })),
    typed: typed && {
      prompt: typed.prompt,
      format: typed.format,
      initial: typed.initial,
      edits: weaves.reserve(typed.changes),
    },
    reliesOn: reliesOn.map(place => weaves.relyOn(place)),
  };

  return { ...queued, ...namesOf(weaves, queued) };
}

/** With `pathOf`, the id and the subject that it had while its files lay elsewhere. */
export function namesOf(
  weaves: FileWeaves,
  queued: Queued,
  pathOf = (file: string) => file,
): Pick<Queued, 'id' | 'subject'> {
  const { kind, title, findings } = queued;
  const { edits } = footprintOf(queued);
  const taken = edits.map(edit => [pathOf(edit.file), weaves.textsOf(edit.file, edit.hides), twinsAbove(weaves, edit)]);
  const given = edits.map(edit => weaves.textsOf(edit.file, edit.shows));
  const id = contentId(kind, taken, given, edits.length === 0 && title);
  return { id, subject: findings.length > 0 ? contentId(kind, taken, findings.toSorted()) : id };
}

/** Tells apart edits to identical lines, without tying an id to a line number. */
function twinsAbove(weaves: FileWeaves, { file, hides }: Edit): number {
  const shown = shownLines(weaves.weave(file));
  const index = shown.findIndex(({ id }) => id === hides[0]);
  return index < 0 ? 0 : shown.slice(0, index).filter(({ text }) => text === shown[index]?.text).length;
}
