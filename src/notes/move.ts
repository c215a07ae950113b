/** Renaming a note, or moving it to another folder or store, with every link to and from it. */
import path from 'node:path';
import { loadMemory } from '../agents/load';
import { walkProject } from '../agents/locate';
import { NightjarError } from '../base/errors';
import { isFolder, stat } from '../base/files';
import { isInside, relativePosix } from '../base/paths';
import { isMarkdown } from '../memory/note';
import type { Memory } from '../memory/types';
import { displayPath, type Project } from '../project/project';
import type { Changed } from '../review/accept';
import { transact } from '../review/writer/transact';
import { refuseIf } from '../review/writer/transaction';
import { relink, type Move } from './relink';
import { findTarget } from './target';
import { privateLinks, unreachableLinks } from './unreachable';

export interface Moved extends Changed {
  /** A sentence for each link that cannot be kept whole. With any, only a forced move has an `id`. */
  broken: string[];
}

/** `destination` is a new name, a path from the note's own folder, or the absolute path of a file or a folder. */
export async function moveNote(
  project: Project,
  source: string,
  destination: string,
  { force = false } = {},
): Promise<Moved> {
  const walk = walkProject(project.checkout);
  const memory = loadMemory(project, walk);
  const move = resolveMove(project, memory, source, destination);
  const { note, file } = move;
  const { changes, broken, redirected, read } = relink(project, memory, walk, move);
  broken.push(...(await unreachableLinks(project, note, read)), ...(await privateLinks(project, redirected)));
  const files = [...new Set([note.file, file, ...changes.map(change => change.file)])];
  const title = `Move ${path.basename(note.file)} to ${move.from === move.to ? relativePosix(move.to.dir, file) : displayPath(project, file)}`;
  if (broken.length > 0 && !force) return { title, files: [], broken };
  const asRead = new Map(read.map(({ file, text }) => [file, text]));

  return transact(project, transaction => {
    refuseIf(transaction.refusal(files));
    const changed = files.find(each => transaction.weaves.text(each) !== asRead.get(each));
    if (changed !== undefined) throw new NightjarError(`${displayPath(project, changed)} has just changed. Try again.`);
    if (transaction.content(note.file)?.link !== undefined) throw new NightjarError(`${source} is a symlink.`);

    // The note is edited in its old place and then carried over whole, so it keeps its line ends, mode and age.
    const edited = transaction.edited(transaction.weaves.reserve(changes));
    const content = edited.find(each => each.file === note.file)?.after ?? transaction.content(note.file);
    const others = edited.filter(each => each.file !== note.file);
    const contents = [{ file, after: content }, ...others, { file: note.file, after: undefined }];
    return { id: transaction.replace({ action: 'edit', kind: 'move', title }, contents), title, files, broken };
  });
}

function resolveMove(project: Project, memory: Memory, source: string, destination: string): Move {
  const { note, store: from } = findTarget(project, memory, { file: source });
  if (note.role !== 'topic') throw new NightjarError(`The agent looks for ${path.basename(note.file)} where it is.`);
  const wanted = path.resolve(path.dirname(note.file), destination);
  const isIntoFolder = isFolder(wanted) || /[\\/]$/.test(destination);
  const named = isMarkdown(wanted) ? wanted : `${wanted}.md`;
  const file = isIntoFolder ? path.join(wanted, path.basename(note.file)) : named;
  const to = memory.stores.filter(store => store.holdsTopics).find(({ dir }) => isInside(dir, file));
  if (!to) throw new NightjarError(`${displayPath(project, file)} is not in a store of notes.`);
  if (/^(?:memory|readme)\.md$/i.test(path.basename(file)))
    throw new NightjarError(`A note cannot be called ${path.basename(file)}.`);
  if (stat(file)) throw new NightjarError(`${displayPath(project, file)} exists already.`);
  return { note, from, to, file };
}
