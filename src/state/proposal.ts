/** A proposal as the faces get it: plain data, with diffs against the files as they are now. */
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { ANSWER, type Draft, type TypedAnswer } from '../edits/draft';
import type { Edit } from '../edits/edit';
import type { FileTexts, FileWeaves } from '../edits/weaves';
import { displayPath, type Project } from '../project/project';
import { obstacleOf, type Queued } from './queue';

export interface FileDiff {
  file: string;
  /** Unified, for display. */
  diff: string;
  change: 'created' | 'edited' | 'removed';
}

export interface Proposal extends Pick<
  Draft,
  'phase' | 'kind' | 'title' | 'why' | 'evidence' | 'harm' | 'bulk' | 'findings' | 'parts'
> {
  id: string;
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
  const { id, phase, kind, title, why, evidence, harm, bulk, findings, choices, typed } = queued;
  const outdated = obstacleOf(weaves, queued);
  const diffs = (edits: Edit[]): FileDiff[] =>
    outdated === undefined ? weaves.preview(edits).map(texts => diffOf(project, texts)) : [];
  return {
    id,
    phase,
    kind,
    title,
    why,
    evidence,
    harm,
    bulk,
    findings,
    parts: queued.parts,
    files: diffs(queued.edits),
    choices: choices?.map(({ id, label, edits }) => ({ id, label, files: diffs(edits) })),
    typed: typed && {
      prompt: typed.prompt,
      format: typed.format,
      initial: typed.initial,
      files: diffs(typed.edits).map(file => ({
        ...file,
        diff: file.diff.replaceAll(ANSWER, PLACEHOLDERS[typed.format]),
      })),
    },
    outdated,
  };
}

export function diffOf(project: Project, { file, before, after }: FileTexts): FileDiff {
  const name = displayPath(project, file);
  const diff = createTwoFilesPatch(
    before === undefined ? '/dev/null' : name,
    after === undefined ? '/dev/null' : name,
    before ?? '',
    after ?? '',
    undefined,
    undefined,
    { context: 3, headerOptions: FILE_HEADERS_ONLY },
  );
  return { file, diff, change: changeOf({ before, after }) };
}

export function changeOf({ before, after }: { before?: unknown; after?: unknown }): FileDiff['change'] {
  if (before === undefined) return 'created';
  return after === undefined ? 'removed' : 'edited';
}
