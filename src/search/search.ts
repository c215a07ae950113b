import path from 'node:path';
import { uniqueBy } from '../base/collections';
import { NightjarError } from '../base/errors';
import { splitLines } from '../base/text';
import { allNotes } from '../memory/kinds';
import { words } from '../text/words';
import { gatherSecrets } from '../snapshot/secrets';
import { loadMemory } from '../agents/load';
import { textField } from '../memory/metadata';
import { parseFrontMatter } from '../memory/parse/front-matter';
import type { Memory } from '../memory/types';
import type { Project } from '../project/project';
import { listArchive, type Archived } from '../state/archive';
import { entryHits, falsehoodMarker, type Hit } from './hit';
import { rankerFor, type Searchable } from './rank';

export interface SearchOptions {
  limit?: number;
  /** Whether to search the archive too, as by default. */
  archive?: boolean;
  /** Whether to search quarantined text too. Never set it for an agent. */
  quarantine?: boolean;
}

const DEFAULT_LIMIT = 20;
/** What holds today comes before what used to. */
const ARCHIVE_WEIGHT = 0.5;

type Document = Searchable & { hit: Hit };

/** The entries of memory and archive that best match the query, with secrets masked. */
export async function search(project: Project, query: string, options: SearchOptions = {}): Promise<Hit[]> {
  if (words(query).length === 0) throw new NightjarError('Give at least one word to search for.');
  return (await searcherFor(project, options))(query);
}

/** For many queries over the same memory, as in a quick pick. */
export async function searcherFor(
  project: Project,
  { limit = DEFAULT_LIMIT, archive = true, quarantine = false }: SearchOptions = {},
): Promise<(query: string) => Hit[]> {
  const memory = loadMemory(project);
  const archived = archive ? listArchive(project).filter(item => quarantine || !item.quarantined) : [];
  const rank = rankerFor([...memoryDocuments(memory), ...archived.map(archiveDocument)]);
  const { conceal } = await gatherSecrets(project, allNotes(memory));
  const markIfFalse = await falsehoodMarker(project, memory);
  return query => {
    const scored = rank(query).map(({ item: { hit }, score }) => ({
      ...hit,
      score: Number((hit.archived ? score * ARCHIVE_WEIGHT : score).toPrecision(4)),
    }));
    scored.sort((a, b) => b.score - a.score);
    const best = uniqueBy(scored, ({ file, line, archived }) => archived?.id ?? `${line} ${file}`).slice(0, limit);
    return conceal(best.map(markIfFalse));
  };
}

function memoryDocuments(memory: Memory): Document[] {
  return entryHits(memory).map(({ hit, note, entry }) => {
    // The description leads to the note's first entry only, or one match would list the whole note.
    const summary = entry === note.entries[0] ? [textField(note, 'description'), path.basename(note.file, '.md')] : [];
    return { hit, text: entry.text, context: [...hit.trail, ...summary].join(' ') };
  });
}

function archiveDocument({ id, at, reason, successor, quarantined, file, line, endLine, ...item }: Archived): Document {
  const lines = splitLines(item.text);
  const frontMatter = item.wholeNote ? parseFrontMatter(lines) : undefined;
  const text = lines.slice(frontMatter?.endLine).join('\n').trim();
  const name = path.basename(file, '.md');
  const archived = { id, at, reason, successor, quarantined };
  const hit = { file, line, endLine, text, trail: [name], store: 'Archive', loaded: false, score: 0, archived };
  return { hit, text, context: [name, textField({ frontMatter }, 'description'), reason].join(' ') };
}
