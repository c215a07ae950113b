/** The credentials that stand in memory. Answers are cached by text, so the scanner is loaded only for what changed. */
import { rememberingEach } from '../base/collections';
import { concealing, type Conceal } from '../base/conceal';
import { sha256 } from '../base/hash';
import { findSecrets, mayHoldSecret, type SecretRange } from '../base/secrets';
import type { Note, Place } from '../memory/types';
import type { Project } from '../project/project';
import { cachedAnswers, cacheFile } from '../repo/cache';

export interface Secret extends Place {
  column: number;
  kind: string;
  /** Never shown or stored. */
  value: string;
}

export interface Secrets {
  found: Secret[];
  /** Hides all of them in any data. */
  conceal: Conceal;
}

export async function gatherSecrets(
  project: Project,
  notes: readonly Pick<Note, 'file' | 'lines'>[],
): Promise<Secrets> {
  const suspects = notes.flatMap(suspectsIn);
  const texts = new Map(suspects.map(({ hash, text }) => [hash, text]));
  const ranges = await cachedAnswers(cacheFile(project, 'secrets', ''), texts.keys(), async open => {
    const answers = new Map<string, SecretRange[]>();
    for (const hash of open) answers.set(hash, await findSecrets(texts.get(hash) ?? ''));
    return answers;
  });
  const found = suspects.flatMap(({ file, text, hash }) => locate(file, text, ranges.get(hash) ?? []));
  return { found, conceal: concealing(found.map(({ value }) => value)) };
}

const suspectsIn = rememberingEach(({ file, lines }: Pick<Note, 'file' | 'lines'>) => {
  const text = lines.join('\n');
  return mayHoldSecret(text) ? [{ file, text, hash: sha256(text) }] : [];
});

function locate(file: string, text: string, ranges: readonly SecretRange[]): Secret[] {
  const breaksIn = (part: string): number => part.split('\n').length - 1;
  let [line, position] = [1, 0];
  return ranges.map(({ start, end, kind }) => {
    line += breaksIn(text.slice(position, start));
    position = start;
    const value = text.slice(start, end).trimEnd();
    return { file, line, endLine: line + breaksIn(value), column: start - text.lastIndexOf('\n', start), kind, value };
  });
}
