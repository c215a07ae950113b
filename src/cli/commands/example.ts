import { processSurroundings } from '../../base/surroundings';
import type { AddCommands } from '../command';
import { output, plain } from '../output';

export const addExample: AddCommands = program => {
  program
    .command('example <dir>')
    .description('lay out a small project with rotted memory to try Nightjar on')
    .option('--json', 'print one JSON document')
    .action(async (target: string, options: { json?: boolean }) => {
      const { layOutExample } = await import('../../example/lay-out');
      const dir = layOutExample(target, processSurroundings());
      output(options, { dir }, () => [plain(`The example is in ${dir}. Run \`nightjar check\` there.`)]);
    });
};
