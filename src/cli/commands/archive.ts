import { apiFor, command, type AddCommands } from '../command';
import { output } from '../output';
import { renderArchive, renderArchived } from '../render-history';
import { renderChanged } from '../render-notes';
import { confirmRestore, restoreCommand } from '../restore';
import { NOTE, targetOf } from './notes';

export const addArchiveCommands: AddCommands = program => {
  const archive = program.command('archive').description('browse and restore what has left memory');

  command(archive, 'list [words...]', 'list the archive, or what has all these words', { isDefault: true }).action(
    async (words, options) => {
      const archive = await apiFor(options).history.showArchive(words);
      output(options, { archive }, () => renderArchive(archive));
    },
  );

  command(archive, 'show <id>', 'show an archived text and what replaced it').action(async (id, options) => {
    const { archived, successors } = await apiFor(options).history.showArchived(id);
    output(options, { archived, successors }, () => renderArchived(archived, successors));
  });

  command(archive, 'add', 'take a note, a section or an entry out of memory')
    .argument('<note>', NOTE, targetOf)
    .option('--reason <text>', 'say why, for the record')
    .action(async (note, options) => {
      output(options, await apiFor(options).notes.archiveNote(note, options.reason), renderChanged);
    });

  restoreCommand(archive, 'restore <id>', 'put an archived text back in its old place').action(async (id, options) => {
    const { history } = apiFor(options);
    const restored = await history.unarchive(id, { askAlways: options.dryRun }, confirmRestore(options));
    if (restored) output(options, { restored }, () => renderChanged(restored));
  });

  restoreCommand(program, 'release <id>', 'give quarantined text back to the agent').action(async (id, options) => {
    const released = await apiFor(options).history.release(id, { askAlways: options.dryRun }, confirmRestore(options));
    if (released) output(options, released, renderChanged);
  });
};
