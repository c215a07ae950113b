/** Answers that are slow to work out. Each file names all that it depends on, so a kept answer equals a fresh one. */
import fs from 'node:fs';
import path from 'node:path';
import { version } from '../../package.json';
import { uniqueBy } from '../base/collections';
import { codeOf } from '../base/errors';
import { readBytes } from '../base/files';
import { collectingGaps, type Gap } from '../base/gaps';
import { contentId, sha256 } from '../base/hash';
import type { Project } from '../project/project';

/** Raised when the form or the meaning of a cached answer changes. */
const FORMAT = 8;

export interface CacheFile<Content = string> {
  /** Nothing if it is absent, damaged, or was written for another key. */
  read: () => Content | undefined;
  write: (content: Content) => void;
}

export const cacheFolder = ({ stateDir }: Project): string => path.join(stateDir, 'cache');

export function cacheFile(project: Project, name: string, key: string): CacheFile {
  const { read, write } = cachedBytes(project, name, key);
  return { read: () => read()?.toString(), write: text => write(Buffer.from(text)) };
}

export function cachedBytes(project: Project, name: string, key: string): CacheFile<Buffer> {
  const file = path.join(cacheFolder(project), contentId(project.checkout), name);
  const seal = (content: Buffer): string => contentId(version, FORMAT, key, sha256(content));
  return {
    read() {
      const stored = readBytes(file, Infinity) ?? Buffer.alloc(0);
      const end = stored.indexOf('\n');
      const content = stored.subarray(end + 1);
      return stored.toString('latin1', 0, end) === seal(content) ? content : undefined;
    },
    write(content) {
      try {
        fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
        // The seal exposes a torn or interleaved write, so this needs no lock and no rename.
        fs.writeFileSync(file, `${seal(content)}\n`, { mode: 0o600 });
        fs.appendFileSync(file, content);
      } catch (error) {
        // A full or read-only disk makes the next check slower; it is no reason to fail this one.
        if (codeOf(error) === undefined) throw error;
      }
    },
  };
}

const MAX_ANSWERS = 20_000;

/** By item. */
type Answers<Answer> = ReadonlyMap<unknown, Answer | undefined>;

/**
 * Answers each item's question from the file, and has `work` answer the rest in one batch, with one item for each
 * question. An answer must depend on its question and the file's key alone, never on what else is asked. An item that
 * has no answer is left out.
 */
export async function cachedAnswers<Item, Answer>(
  file: CacheFile,
  items: Iterable<Item>,
  work: (open: Item[]) => Answers<Answer> | Promise<Answers<Answer>>,
  questionOf: (item: Item) => string = String,
): Promise<Map<Item, Answer>> {
  const asked = Array.from(items, item => ({ item, question: questionOf(item) }));
  if (asked.length === 0) return new Map();
  const known = new Map(JSON.parse(file.read() ?? '[]') as [string, Answer | null][]);
  const unknown = asked.filter(({ question }) => !known.has(question));
  if (unknown.length > 0) {
    const open = uniqueBy(unknown, ({ question }) => question);
    const gaps: Gap[] = [];
    const fresh = await collectingGaps(gaps, () => work(open.map(({ item }) => item)));
    for (const { item, question } of open) known.set(question, fresh.get(item) ?? null);
    // An answer with a gap is worked out again, so that the gap is said again, or has closed.
    if (gaps.length === 0) file.write(JSON.stringify([...known].slice(-MAX_ANSWERS)));
  }
  const answers = new Map<Item, Answer>();
  for (const { item, question } of asked) {
    const answer = known.get(question) ?? null;
    if (answer !== null) answers.set(item, answer);
  }
  return answers;
}
