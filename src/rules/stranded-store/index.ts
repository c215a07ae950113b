import path from 'node:path';
import { groupBy } from '../../base/collections';
import { looseName } from '../../base/paths';
import { plural } from '../../base/text';
import type { Change, Draft } from '../../edits/draft';
import { holds } from '../../memory/places';
import { linkTarget, pointersIn } from '../../memory/pointers';
import type { Note, Store } from '../../memory/types';
import type { Project } from '../../project/project';
import { displayPath } from '../../project/site';
import { addToIndex } from '../../repairs/add-to-index';
import { reworded } from '../../repairs/changes';
import { freeFile } from '../../repairs/new-notes';
import type { Snapshot } from '../../snapshot/snapshot';
import { atSpan, tidyDraft, type Claim, type Flagged, type Rule } from '../rule';
import { gatherStranded, MERGE_KIND, mergeTitle, type Stranded } from './find';

const EXAMPLES = 3;

export const strandedStore: Rule<Stranded, Stranded[]> = {
  id: 'stranded-store',
  severity: 'info',
  summary: 'This project left memory behind when it was moved or renamed.',
  aboutWholeFile: true,
  gather: ({ repo, memory }) => gatherStranded(repo, memory),
  check: ({ project }, stores) => stores.map(stranded => ({ ...toClaim(project, stranded), subject: stranded })),
  repair: (snapshot, flagged) => flagged.flatMap(stranded => proposeMerge(snapshot, stranded) ?? []),
};

function toClaim(project: Project, { dir, folder, notes, named, resolved }: Stranded): Claim {
  return {
    ...atSpan(notes[0] ?? { file: dir }, { line: 1, column: 1, text: folder ?? dir }),
    message:
      `The agent no longer loads ${plural(notes.length, 'note')} here, since ` +
      `${folder === undefined ? "their project's folder" : displayPath(project, folder)} is gone. ` +
      `This project has ${resolved.length} of the ${plural(named.length, 'file')} that they name.`,
    evidence: resolved.slice(0, EXAMPLES).map(file => ({ quote: `${file} is in this project` })),
  };
}

function proposeMerge(snapshot: Snapshot, stranded: Flagged<Stranded>): Draft | undefined {
  const { finding } = stranded;
  const changes = merge(snapshot, stranded);
  if (changes.length === 0) return undefined;
  const copies = changes.filter(({ op }) => op === 'create').length;
  return tidyDraft([finding], {
    kind: MERGE_KIND,
    title: mergeTitle(stranded),
    why:
      `${finding.message} This copies ${plural(copies, 'note')} and the old index's lines into this project's memory. ` +
      'Its archive and history come along. Nothing here is overwritten, and the old folder stays as it is.',
    harm: 'lost',
    changes,
  });
}

function merge(snapshot: Snapshot, stranded: Stranded): Change[] {
  const dir = stranded.home;
  const here = snapshot.memory.stores.find(store => store.dir === dir);
  const homes = newHomes(snapshot, stranded, dir, here);
  const pointers = pointersIn(stranded);

  /** The note's lines, with links following the notes that had to take another name. */
  const relinked = (note: Note): string[] => {
    const edits = pointers.flatMap(({ from, to, kind, span }) => {
      const home = to && homes.get(to);
      const isRenamed = to && home && path.relative(dir, home) !== path.relative(stranded.dir, to.file);
      if (from !== note || kind === 'wiki' || !isRenamed) return [];
      const fragment = /#.*/.exec(span.text)?.[0] ?? '';
      return { ...span, replacement: linkTarget(homes.get(note) ?? '', home) + fragment };
    });
    const byLine = groupBy(edits, ({ line }) => line);
    return note.lines.map((source, at) => reworded(source, byLine.get(at + 1) ?? []));
  };

  const copies = [...homes]
    .filter(([note, file]) => note.role === 'topic' && !snapshot.notes.has(file))
    .map(([note, file]): Change => ({ op: 'create', file, lines: relinked(note) }));
  const oldIndex = stranded.notes.find(({ role }) => role === 'index');
  const lines = oldIndex ? missingLines(oldIndex, relinked(oldIndex), here?.index?.note) : [];
  return lines.length > 0 ? [...copies, addToIndex(dir, here?.index, lines)] : copies;
}

/** Each note keeps its name, unless another note has that name here. One that is here already stays where it is. */
function newHomes(snapshot: Snapshot, stranded: Stranded, dir: string, here?: Store): Map<Note, string> {
  const present = new Map(here?.notes.map(note => [note.lines.join('\n'), note.file]));
  const names = new Set(here?.notes.map(({ file }) => looseName(file)));
  const wanted = (note: Note): string => path.join(dir, path.relative(stranded.dir, note.file));
  const homes = new Map<Note, string>();
  for (const note of stranded.notes) {
    const taken = [...stranded.notes.map(wanted), ...homes.values()];
    const clashes = note.role === 'topic' && names.has(looseName(wanted(note)));
    const free = clashes
      ? freeFile(snapshot, path.dirname(wanted(note)), path.basename(note.file, '.md'), taken)
      : wanted(note);
    homes.set(note, present.get(note.lines.join('\n')) ?? free);
  }
  return homes;
}

/** The old index less the entries that the present one has word for word, and less its title. */
function missingLines(old: Note, lines: readonly string[], present?: Note): string[] {
  if (!present) return [...lines];
  const known = new Set(present.lines);
  const fresh = old.entries.filter(({ line, blockEndLine }) =>
    lines.slice(line - 1, blockEndLine).some(text => !known.has(text)),
  );
  if (fresh.length === 0) return [];
  const dropped = [
    ...old.entries
      .filter(entry => !fresh.includes(entry) && entry.kind !== 'row' && entry.parentLine === undefined)
      .map(({ line, blockEndLine }) => ({ line, endLine: blockEndLine })),
    ...old.sections.filter(({ level }) => level === 1).map(({ line }) => ({ line, endLine: line })),
    ...(old.frontMatter ? [old.frontMatter] : []),
  ];
  const kept = lines.filter((_, index) => !dropped.some(range => holds(range, { line: index + 1 })));
  return kept.join('\n').trim().split('\n');
}
