import path from 'node:path';
import type { Marks, NoteFacts, Target } from '../../app/types';
import { excerpt } from '../../base/text';
import { apiFor, command, type AddCommands } from '../command';
import { colors, EXIT, orElse, output, plain, shownPath } from '../output';
import { renderChanged } from '../render-notes';

export const NOTE = 'a path or a name; add :LINE for one entry or section';
const MARKS = [
  ['pin', 'keep a note from ever expiring, being archived or falling past the cut'],
  ['unpin', 'make a pinned note an ordinary one'],
  ['vouch', 'confirm that a note is still true today'],
] as const;

export const addNoteCommands: AddCommands = program => {
  command(program, 'notes', 'list notes with their source, last use, pin and expiry').action(async options => {
    const notes = await apiFor(options).notes.listNotes();
    output(options, { notes }, () => orElse(notes.flatMap(renderNote), 'No memory found.'));
  });

  for (const [name, description] of MARKS) {
    command(program, name, description)
      .argument('<note>', NOTE, targetOf)
      .action(async (note, options) => {
        output(options, await apiFor(options).notes[name](note), renderChanged);
      });
  }

  command(program, 'expire', 'set the last day on which a note holds')
    .argument('<note>', NOTE, targetOf)
    .argument('<when>', 'a date, a span such as 30d or 6w, or "never"')
    .action(async (note, when, options) => {
      output(options, await apiFor(options).notes.setExpiry(note, when), renderChanged);
    });

  command(program, 'move', 'rename or move a note, and keep its links whole')
    .argument('<note>', 'a path or a name')
    .argument('<destination>', "a new name, a path from the note's folder, or ./ and a path from here")
    .option('--force', 'move it even if a link cannot be kept whole')
    .action(async (note, destination, options) => {
      const isFromHere = /^\.(?:claude)?[\\/]/.test(destination);
      const to = isFromHere ? path.join(process.cwd(), destination) : destination;
      const moved = await apiFor(options).notes.moveNote(note, to, options);
      output(options, moved, ({ id, broken }) => [
        ...broken.map(plain),
        ...(id === undefined ? ['Nothing was moved. Add --force to move it all the same.'] : renderChanged(moved)),
      ]);
      if (moved.id === undefined) process.exitCode = EXIT.problems;
    });
};

export function targetOf(argument: string): Target {
  const [, file = argument, line] = /^(.+):([1-9]\d*)$/.exec(argument) ?? [];
  return { file, line: line === undefined ? undefined : Number(line) };
}

function renderNote(note: NoteFacts): string[] {
  const { provenance, lastUsed } = note;
  const source = provenance.basis === 'assumed' ? [] : [`${provenance.source} (${provenance.confidence} confidence)`];
  const facts = [...source, ...(lastUsed ? [`last used ${lastUsed.date}`] : []), ...describeMarks(note)];
  return [
    plain(shownPath(note.file)) + (facts.length > 0 ? `  ${colors.dim(plain(facts.join(' · ')))}` : ''),
    ...note.parts.map(
      part => `  ${part.line}: ${plain(excerpt(part.text))}  ${colors.dim(plain(describeMarks(part).join(' · ')))}`,
    ),
  ];
}

function describeMarks({ pinned, expires, expired, confirmed }: Marks): string[] {
  return [
    pinned && 'pinned',
    expires && `${expired ? 'expired' : 'expires'} ${expires}`,
    confirmed && `confirmed ${confirmed}`,
  ].flatMap(mark => mark || []);
}
