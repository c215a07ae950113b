import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { legible } from '../../base/bytes';
import { plural } from '../../base/text';
import { apiFor, command, positiveCount, type AddCommands, type CommonOptions } from '../command';
import { EXIT, output, plain } from '../output';
import { renderHistory, renderNews, renderVanished } from '../render-history';
import { renderOutcome } from '../render-proposal';
import { confirmRestore, restoreCommand } from '../restore';

export const addHistoryCommands: AddCommands = program => {
  const history = program.command('history').description('show who changed memory and when, and restore old versions');
  history.addHelpText('after', '\n`list` is the default, so `nightjar history --diff` and `--git DIR` work too.');
  command(history, 'list [path]', 'list the changes to all memory, or to one note or folder', { isDefault: true })
    .option('--diff', 'show each change as a diff')
    .option('--limit <count>', 'how many changes to show', positiveCount, 30)
    .option('--git <dir>', 'write it all as a new git repository, with the open proposals on a branch')
    .action(async (name, options) => {
      const { limit, diff, git } = options;
      if (git !== undefined) return exportTo(git, options);
      output(
        options,
        await apiFor(options).history.listChanges({ name, limit, diff }),
        ({ changes, total, vanished }) => [...renderHistory(changes, total), ...renderVanished(vanished)],
      );
    });

  command(history, 'show <id>', 'show one change as a diff').action(async (id, options) => {
    const changes = await apiFor(options).history.showChange(id);
    output(options, { changes }, () => renderHistory(changes));
  });

  command(history, 'new', 'show what was written or deleted outside Nightjar since you last looked').action(
    async options => {
      const { history } = apiFor(options);
      const { since, through, diffs: files, vanished } = await history.news();
      output(options, { since, vanished, files }, () => [...renderNews(since, files), ...renderVanished(vanished)]);
      await history.markLooked(through);
    },
  );

  restoreCommand(history, 'restore <path>', 'give a note or a whole folder its earlier text')
    .option('--before <id>', 'go back to before this change, or bring back what this loss took')
    .action(async (target, options) => {
      const asking = { before: options.before, askAlways: options.dryRun };
      const done = await apiFor(options).history.restoreEarlier(target, asking, confirmRestore(options));
      if (!done) return;
      const { restored, remarks } = done;
      output(options, { restored }, () => [
        ...renderOutcome('Done', { done: [restored], failed: [] }),
        `${plural(restored.files.length, 'note')} changed. \`nightjar undo\` takes this back.`,
        ...remarks.map(plain),
      ]);
      if (restored.unreadable) process.exitCode = EXIT.problems;
    });

  command(program, 'purge', 'remove leaked secrets from the archive, reports and history, for good')
    .option('--stdin', 'remove the text on standard input, and not the credentials that Nightjar can recognise')
    .action(async options => {
      const { history } = apiFor(options);
      const secret = options.stdin && legible(await buffer(process.stdin));
      const { purged, summary, stillIn } = await history.purgeSecrets(secret);
      output(options, purged, () => [
        plain(summary),
        ...stillIn.map(file => `It is still in ${plain(file)}. Take it out, then purge again.`),
      ]);
      if (purged.failed.length > 0) process.exitCode = EXIT.problems;
    });
};

async function exportTo(dir: string, options: CommonOptions): Promise<void> {
  output(options, await apiFor(options).history.exportToGit(path.resolve(dir)), ({ changes, proposals }) => [
    `Wrote ${plural(changes, 'change')} to the branch main in ${plain(dir)}.`,
    ...(proposals > 0 ? [`The branch dream adds ${plural(proposals, 'open proposal')}.`] : []),
  ]);
}
