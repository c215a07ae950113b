/** Memory as the model reads it. Ids come from content, so an answer given by hand still fits days later. */
import { readText, realPath } from '../../base/files';
import { contentId } from '../../base/hash';
import { isInside } from '../../base/paths';
import type { DoubtfulPair } from '../../checks/pairs/pairs';
import { noteAt, type Snapshot } from '../../checks/snapshot';
import { isMarkdown } from '../../memory/note';
import type { Entry, Note, Store } from '../../memory/types';
import { estimateTokens } from '../../models/model';
import { displayPath } from '../../project/project';
import { absolutePath } from '../../repo/repo';
import { line, sendable } from './lines';

/** In characters. */
export const ENTRY_LIMIT = 1500;
const RUNBOOK_LIMIT = 6000;
const RUNBOOK = /runbook|playbook|^\.claude\/skills\/[^/]+\/SKILL\.md$/i;

export interface Listing {
  text: string;
  /** The files in it, whole or in part, as a person reads their paths. */
  files: string[];
  /** How many files found no room, or not enough. */
  leftOut: number;
}

export const entryId = ({ file, text }: Entry): string => contentId(file, text);
export const pairId = ({ a, b }: DoubtfulPair): string => contentId([entryId(a), entryId(b)].sort());

/** A folder that a repository pointed at may be anybody's, and one that nobody loads is not this project's memory. */
export const maySend = (store: Store): boolean => !store.unconfirmed && store.loadedBy !== 'nobody';

/** The project's documents that tell an agent how to work, but are not its memory. */
export function runbooksOf({ repo, project, notes }: Snapshot): string[] {
  const isOwnDocument = (real = ''): boolean => isMarkdown(real) && isInside(project.checkout, real);
  return repo.files.paths
    .filter(file => isMarkdown(file) && RUNBOOK.test(file))
    .map(file => absolutePath(repo, file))
    .filter(file => !notes.has(file) && isOwnDocument(realPath(file)));
}

/** What the agent loads comes first, then the other notes, then runbooks, for as long as there is room. */
export async function listMemory(snapshot: Snapshot, stores: readonly Store[], maxTokens: number): Promise<Listing> {
  const notes = stores.flatMap(store => store.notes).filter(note => note.entries.length > 0);
  const isTopic = (note: Note): number => Number(note.role === 'topic');
  const sources = [...notes.sort((a, b) => isTopic(a) - isTopic(b)), ...runbooksOf(snapshot)];
  const listing: Listing = { text: '', files: [], leftOut: sources.length };
  let tokens = 0;
  for (const source of sources) {
    const name = displayPath(snapshot.project, typeof source === 'string' ? source : source.file);
    const lines = typeof source === 'string' ? [await runbookLine(source, name)] : await noteLines(source, name);
    for (const [index, next] of lines.entries()) {
      tokens += estimateTokens(next);
      if (tokens > maxTokens) return listing;
      listing.text += next;
      if (index === 0) listing.files.push(name);
    }
    listing.leftOut--;
  }
  return listing;
}

export async function pairLine(snapshot: Snapshot, pair: DoubtfulPair): Promise<string> {
  const side = async (entry: Entry): Promise<object> => ({
    note: displayPath(snapshot.project, entry.file),
    ...(await wordsOf(noteAt(snapshot, entry).note, entry)),
  });
  return line({ pair: pairId(pair), a: await side(pair.a), b: await side(pair.b) });
}

export function rawTextOf({ lines }: Note, entry: Entry): string {
  return lines.slice(entry.line - 1, entry.endLine).join('\n');
}

async function noteLines(note: Note, name: string): Promise<string[]> {
  const entries = note.entries.map(async (entry, index) => {
    const { under, text } = await wordsOf(note, entry);
    const opensSection = entry.headings.at(-1) !== note.entries[index - 1]?.headings.at(-1);
    return line({ entry: entryId(entry), under: opensSection ? under : undefined, text });
  });
  return [line({ note: name }), ...(await Promise.all(entries))];
}

async function runbookLine(file: string, name: string): Promise<string> {
  return line({ runbook: name, text: await sendable(readText(file) ?? '', RUNBOOK_LIMIT) });
}

async function wordsOf(note: Note, entry: Entry): Promise<{ under?: string; text: string }> {
  const heading = entry.headings.at(-1);
  return {
    under: heading && (await sendable(heading, 100)),
    text: await sendable(rawTextOf(note, entry), ENTRY_LIMIT),
  };
}
