/** A proposal as the faces get it: plain data, with diffs against the files as they are now. */
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import * as v from 'valibot';
import { ANSWER, type TypedAnswer } from '../edits/draft';
import type { Edit } from '../edits/edit';
import type { FileTexts, FileWeaves } from '../edits/weaves';
import { displayPath, type Project } from '../project/project';
import { obstacleOf, openProposals, readQueue, Summary, type Queued } from './queue';

export interface FileDiff {
  file: string;
  /** Unified, for display. */
  diff: string;
  change: 'created' | 'edited' | 'removed';
}

export interface Proposal extends Summary {
  /** None for a question, or when it is outdated. */
  files: FileDiff[];
  choices?: { id: string; label: string; files: FileDiff[] }[];
  /** It takes a typed answer, which goes where its diffs show the placeholder. */
  typed?: Pick<TypedAnswer, 'prompt' | 'format' | 'initial'> & { files: FileDiff[] };
  /** Why it can no longer be accepted. */
  outdated?: string;
}

export const PLACEHOLDERS = { date: '<YYYY-MM-DD>', text: '<your answer>' } as const;

export function describe(project: Project, weaves: FileWeaves, queued: Queued): Proposal {
  const { choices, typed } = queued;
  const outdated = obstacleOf(weaves, queued);
  const withDiffs = <T extends { edits: Edit[] }>({ edits, ...rest }: T): Omit<T, 'edits'> & { files: FileDiff[] } => {
    const files = (outdated === undefined ? weaves.preview(edits) : []).map(texts => diffOf(project, texts));
    if (typed) for (const file of files) file.diff = file.diff.replaceAll(ANSWER, PLACEHOLDERS[typed.format]);
    return { ...rest, files };
  };
  return {
    ...withDiffs({ ...v.parse(Summary, queued), edits: queued.edits }),
    choices: choices?.map(withDiffs),
    typed: typed && withDiffs(typed),
    outdated,
  };
}

export function asLapsed(proposal: Proposal): Proposal {
  return { ...proposal, files: [], outdated: proposal.outdated ?? 'Its evidence no longer holds.' };
}

/** Whole texts before and after accepting all open proposals, less the questions and the outdated. */
export function previewAllOpen(project: Project): FileTexts[] {
  const { queue, weaves } = readQueue(project);
  const current = openProposals(queue).filter(queued => obstacleOf(weaves, queued) === undefined);
  return weaves.preview(current.flatMap(({ edits }) => edits));
}

export function diffOf(project: Project, { file, before, after }: FileTexts): FileDiff {
  const nameOf = (text?: string): string => (text === undefined ? '/dev/null' : displayPath(project, file));
  const layout = { context: 3, headerOptions: FILE_HEADERS_ONLY };
  const diff = createTwoFilesPatch(
    nameOf(before),
    nameOf(after),
    before ?? '',
    after ?? '',
    undefined,
    undefined,
    layout,
  );
  return { file, diff, change: changeOf({ before, after }) };
}

export function changeOf({ before, after }: { before?: unknown; after?: unknown }): FileDiff['change'] {
  if (before === undefined) return 'created';
  return after === undefined ? 'removed' : 'edited';
}
