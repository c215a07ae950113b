/** Turns a draft's line numbers into line ids, and names it by its content. */
import * as v from 'valibot';
import { contentId } from '../base/hash';
import type { Change, Draft } from '../edits/draft';
import type { Edit } from '../edits/edit';
import { shownLines } from '../edits/weave';
import type { FileWeaves } from '../edits/weaves';
import { footprintOf, Summary, type Queued } from './queue';

/** `weaves` must hold the files as the planner of the draft read them. */
export function weaveDraft(weaves: FileWeaves, draft: Draft): Queued {
  const { choices, typed, reliesOn = [] } = draft;
  const woven = <T extends { changes: Change[] }>({ changes, ...rest }: T): Omit<T, 'changes'> & { edits: Edit[] } => ({
    ...rest,
    edits: weaves.reserve(changes),
  });
  const queued: Queued = {
    ...v.parse(Summary, { ...draft, id: '' }),
    subject: '',
    grounds: draft.grounds,
    waits: true,
    bulk: draft.bulk && draft.phase === 'tidy' && !choices && !typed,
    reverifies: draft.reverifies ?? false,
    edits: weaves.reserve(draft.changes),
    choices: choices?.map(woven),
    typed: typed && woven(typed),
    reliesOn: reliesOn.map(place => weaves.relyOn(place)),
  };
  return { ...queued, ...idAndSubjectOf(weaves, queued) };
}

/** With `pathOf`, the id and the subject that it had while its files lay elsewhere. */
export function idAndSubjectOf(
  weaves: FileWeaves,
  queued: Queued,
  pathOf = (file: string) => file,
): Pick<Queued, 'id' | 'subject'> {
  const { kind, title, findings } = queued;
  const { edits } = footprintOf(queued);
  const taken = edits.map(edit => [
    pathOf(edit.file),
    weaves.textsOf(edit.file, edit.hides),
    equalLinesAbove(weaves, edit),
  ]);
  const given = edits.map(edit => weaves.textsOf(edit.file, edit.shows));
  const id = contentId(kind, taken, given, edits.length === 0 && title);
  return { id, subject: findings.length > 0 ? contentId(kind, taken, findings.toSorted()) : id };
}

/** An id for each line with words that some way of accepting it would change. */
export function linesChangedBy(weaves: FileWeaves, queued: Queued): string[] {
  const texts = footprintOf(queued).edits.flatMap(({ file, hides }) => weaves.textsOf(file, hides));
  return [...new Set(texts.flatMap(text => (text.trim() === '' ? [] : contentId(text.trim()))))];
}

/** Tells apart edits to identical lines, without tying an id to a line number. */
function equalLinesAbove(weaves: FileWeaves, { file, hides }: Edit): number {
  const shown = shownLines(weaves.weave(file));
  const index = shown.findIndex(({ id }) => id === hides[0]);
  return index < 0 ? 0 : shown.slice(0, index).filter(({ text }) => text === shown[index]?.text).length;
}
