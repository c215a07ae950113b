/** New notes in the agent's own format, and their lines in the index. */
import path from 'node:path';
import { safeDump } from 'js-yaml';
import { isBarredOnWindows, looseName } from '../base/paths';
import { excerpt, kebab } from '../base/text';
import type { Snapshot } from '../snapshot/snapshot';
import type { Change } from '../edits/draft';
import { linkTarget } from '../memory/pointers';
import { autoMemoryDir } from '../agents/claude/auto-memory';
import { INDEX_FILE, type Store } from '../memory/types';
import { addToIndex, sectionFor } from './add-to-index';

/** Of the words that follow the link in an index line. */
export const SUMMARY_LENGTH = 110;

export interface NewNote {
  title: string;
  description: string;
  /** `type` and Nightjar's own fields. */
  metadata: Record<string, string | number | boolean>;
  body: string[];
}

/** A note in the agent's own format with its index line above the cut. Without a store it goes to auto memory. */
export function newNote(
  snapshot: Pick<Snapshot, 'project' | 'memory' | 'notes' | 'secrets'>,
  note: NewNote,
  store?: Store,
): Change[] {
  const dir = store?.dir ?? autoMemoryDir(snapshot.project);
  const file = freeFile(snapshot, dir, note.title);
  const index = (store ?? snapshot.memory.stores.find(found => found.dir === dir))?.index;
  const line = indexLine(index?.note.file ?? path.join(dir, INDEX_FILE), file, note.title, note.description);
  const section = sectionFor(index, String(note.metadata.type));
  return [{ op: 'create', file, lines: noteLines(file, note) }, addToIndex(dir, index, [line], section)];
}

export function noteLines(file: string, { description, metadata, body }: NewNote): string[] {
  const yaml = safeDump(
    { name: path.basename(file, '.md'), description, metadata },
    { lineWidth: -1, noCompatMode: true },
  );
  return ['---', ...yaml.trimEnd().split('\n'), '---', '', ...body];
}

export function indexLine(indexFile: string, file: string, title: string, summary = ''): string {
  const link = `- [${excerpt(title).replace(/[[\]]/g, '')}](${linkTarget(indexFile, file)})`;
  const addsToTitle = summary !== '' && summary.replaceAll('`', '').replace(/\.$/, '') !== excerpt(title);
  return addsToTitle ? `${link} — ${excerpt(summary, SUMMARY_LENGTH)}` : link;
}

/** A file name for `title` that no note has, and none of `taken`. */
export function freeFile(
  { notes, secrets }: Pick<Snapshot, 'notes' | 'secrets'>,
  dir: string,
  title: string,
  taken: readonly string[] = [],
): string {
  const used = new Set(
    [...notes.keys(), ...taken, path.join(dir, INDEX_FILE), path.join(dir, 'README.md')].map(looseName),
  );
  // A file's name is never masked, and no purge changes it.
  const stem = kebab(secrets.conceal(title)) || 'note';
  for (let count = 1; ; count++) {
    const file = path.join(dir, count === 1 ? `${stem}.md` : `${stem}-${count}.md`);
    if (!used.has(looseName(file)) && !isBarredOnWindows(path.basename(file))) return file;
  }
}

/** The front matter of a rule that loads for these globs, and the blank line after it. */
export function scopeLines(globs: readonly string[]): string[] {
  return ['---', 'paths:', ...globs.map(glob => `  - ${JSON.stringify(glob)}`), '---', ''];
}
