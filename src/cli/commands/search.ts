/** Finding what memory says, and adding to it. */
import { Option } from 'commander';
import path from 'node:path';
import type { Memo, Similar } from '../../app/remember';
import { apiFor, command, positiveCount, type AddCommands } from '../command';
import { colors, EXIT, orElse, output, plain, shownPath } from '../output';
import { renderChanged, renderHit } from '../render-notes';

const TYPES: NonNullable<Memo['type']>[] = ['project', 'feedback', 'user', 'reference'];
const RELATIONS = { repeats: 'Says the same:', opposes: 'Says otherwise:', related: 'Related:' };

export const addSearchCommands: AddCommands = program => {
  command(program, 'remember <text...>', 'write a note and its index line')
    .option('--why <reason>', 'why it is so')
    .option('--file <path>', 'the code that it is about')
    .option('--symbol <name>', 'the function, class or constant that it is about')
    .option('--title <title>', 'its title and file name (default: its first words)')
    .addOption(new Option('--type <type>', 'its type (default: project)').choices(TYPES))
    .option('--pin', 'pin it')
    .option('--expires <when>', 'a date, or a span such as 30d')
    .option('--force', 'write it even if memory already says this or its opposite')
    .addOption(new Option('--propose', 'queue it for review instead, as an agent should').conflicts(['pin', 'force']))
    .action(async (words, options) => {
      const { remember } = apiFor(options);
      const memo = { ...options, text: words.join(' '), pinned: options.pin };
      if (options.propose) {
        const result = await remember.proposeRemembering(memo);
        const { proposal, refused = '', similar } = result;
        const verdict = proposal
          ? `Proposed as ${proposal.id}. \`nightjar review\` shows it.`
          : `Not proposed. ${refused}`;
        output(options, result, () => [...renderSimilar(similar), plain(verdict)]);
        if (!proposal) process.exitCode = EXIT.problems;
        return;
      }
      const result = await remember.remember(memo, options);
      const { id, title = '', note, similar } = result;
      output(options, result, () => [
        ...renderSimilar(similar),
        ...(note === undefined
          ? ['Nothing was written. Add --force to write it all the same.']
          : [...renderChanged({ id, title }), plain(shownPath(note))]),
      ]);
      if (note === undefined) process.exitCode = EXIT.problems;
    });

  command(program, 'search [query...]', 'search memory and the archive')
    .option('--file <path>', 'list the entries about this file or folder')
    .option('--limit <count>', 'show at most this many results (default: 20)', positiveCount)
    .option('--no-archive', 'leave the archive out')
    .option('--quarantine', 'also search quarantined text')
    .action(async (query, options) => {
      const file = options.file === undefined ? undefined : path.resolve(options.file);
      const results = await apiFor(options).search.find(query.join(' '), { ...options, file });
      output(options, { results }, () => orElse(results.flatMap(renderHit), 'Nothing found.'));
    });
};

function renderSimilar(similar: readonly Similar[]): string[] {
  return similar.flatMap(hit => [colors.yellow(RELATIONS[hit.relation]), ...renderHit(hit), '']);
}
