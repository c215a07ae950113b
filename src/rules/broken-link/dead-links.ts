/** Pointers that lead nowhere, each with the file that it may mean. */
import path from 'node:path';
import { isInside, looseName, relativePosix } from '../../base/paths';
import { kebab } from '../../base/text';
import { textField } from '../../memory/metadata';
import { placeKey } from '../../memory/places';
import { linkTarget } from '../../memory/pointers';
import type { Certainty } from '../../repo/renames';
import { absolutePath } from '../../repo/repo';
import { anchorKeyOf, type DeadPointer } from '../../snapshot/links';
import type { Snapshot } from '../../snapshot/snapshot';

export interface DeadLink extends DeadPointer {
  meant?: { file: string; spelling: string; certainty: Certainty };
  /** Where the target is known to have moved, from the top of the project. */
  movedTo?: string;
  /** The files of that name elsewhere in the project or its memory. With any, the pointer is never removed. */
  namesakes: string[];
}

/** The agent often starts a note's file name with its type. */
const TYPE_PREFIX = /^(?:user|feedback|project|reference)-/;

export function deadLinksIn(snapshot: Snapshot): DeadLink[] {
  const { links, repo, notes, project } = snapshot;
  return links.dead.flatMap(pointer => {
    const { from, kind, target } = pointer;
    const name = path.posix.basename(target);
    const files = new Set([
      ...repo.files.endingWith(name).map(file => absolutePath(repo, file)),
      ...[...notes.keys()].filter(file => looseName(path.basename(file)) === looseName(name)),
    ]);
    files.delete(from.file);
    // A bare name does not say in which folder it is.
    if (kind === 'name' && files.size > 0) return [];
    const { file, certainty, movedTo } =
      renamedTo(snapshot, pointer) ?? likelyNote(snapshot, pointer) ?? namesakeOf(pointer, [...files]);
    const namesakes = [...files].map(each =>
      isInside(project.checkout, each) ? relativePosix(project.checkout, each) : each,
    );
    if (file === undefined) return { ...pointer, namesakes };
    // Memory outside the checkout names the project's files from its root.
    const isFromRoot = !isInside(project.checkout, from.file) && isInside(project.checkout, file);
    const spelling = isFromRoot ? relativePosix(project.checkout, file) : linkTarget(from.file, file);
    return { ...pointer, namesakes, movedTo, meant: { file, spelling, certainty } };
  });
}

interface Match extends Pick<DeadLink, 'movedTo'> {
  file?: string;
  certainty: Certainty;
}

function renamedTo({ anchors }: Snapshot, pointer: DeadPointer): Match | undefined {
  const { target, cause } = anchors.find(anchor => anchor.cause && placeKey(anchor) === anchorKeyOf(pointer)) ?? {};
  return target && cause?.certainty && { file: target.file, certainty: cause.certainty, movedTo: cause.to };
}

/** The one note of the store whose file name or `name` differs from the target only in folder, separators or type. */
function likelyNote({ links }: Snapshot, { store, from, target }: DeadPointer): Match | undefined {
  const spelt = (name: string): string => kebab(path.basename(name, '.md'), 200);
  const essence = (name: string): string => spelt(name).replace(TYPE_PREFIX, '');
  const [note, another] = store.notes.filter(
    each =>
      each !== from &&
      [each.file, textField(each, 'name') ?? ''].some(name => name && essence(name) === essence(target)),
  );
  if (!note || another) return undefined;
  const isBeside = path.dirname(note.file) === path.dirname(path.resolve(path.dirname(from.file), target));
  if (isBeside && spelt(note.file) === spelt(target)) return { file: note.file, certainty: 'certain' };
  // A note that has a line of its own is another note.
  const isTaken = links.pointers.get(store)?.some(other => other.from === from && other.to === note);
  return isTaken ? { certainty: 'guess' } : { file: note.file, certainty: isBeside ? 'likely' : 'guess' };
}

function namesakeOf({ store, from }: DeadPointer, [file, another]: string[]): Match {
  // Another agent's note of that name is its own.
  const isOwn =
    file !== undefined && !file.includes('agent-memory') && store.scope === 'project' && !from.belongsElsewhere;
  return { file: isOwn && another === undefined ? file : undefined, certainty: 'guess' };
}
