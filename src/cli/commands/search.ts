import path from 'node:path';
import { NightjarError } from '../../base/errors';
import type { Project } from '../../project/project';
import type { Hit } from '../../search/hit';
import { command, positiveCount, projectFor, type AddCommands, type CommonOptions } from '../command';
import { output } from '../output';
import { renderHit } from '../render-notes';

interface Options extends CommonOptions {
  file?: string;
  limit?: number;
  archive: boolean;
  quarantine?: boolean;
}

export const addSearch: AddCommands = program => {
  command(program, 'search [query...]', 'search memory and the archive')
    .option('--file <path>', 'list the entries about this file or folder')
    .option('--limit <count>', 'show at most this many results (default: 20)', positiveCount)
    .option('--no-archive', 'leave the archive out')
    .option('--quarantine', 'also search quarantined text')
    .action(async (query: string[], options: Options) => {
      const project = projectFor(options);
      const results = await find(project, query.join(' '), options);
      output(options, { results }, () =>
        results.length === 0 ? ['Nothing found.'] : results.flatMap(hit => renderHit(project, hit)),
      );
    });
};

async function find(project: Project, query: string, { file, ...options }: Options): Promise<Hit[]> {
  if (file === undefined) return (await import('../../search/search')).search(project, query, options);
  if (query !== '') throw new NightjarError('Give a query or --file, not both.');
  const { entriesAbout } = await import('../../search/about-file');
  return (await entriesAbout(project, path.resolve(file))).slice(0, options.limit);
}
