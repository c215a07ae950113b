import { isProblem } from '../../checks/rule';
import { command, projectFor, type AddCommands, type CommonOptions } from '../command';
import { EXIT, output } from '../output';

interface CheckOptions extends CommonOptions {
  hints?: boolean;
}

export const addCheck: AddCommands = program => {
  command(program, 'check [dir]', 'find what has rotted in memory')
    .option('--hints', 'also show doubts that lack evidence')
    .action(async (dir: string | undefined, options: CheckOptions) => {
      const project = projectFor(options, dir);
      const [{ checkProject }, { toReport }, { renderCheck }] = await Promise.all([
        import('../../checks/check'),
        import('../../checks/report'),
        import('../render-check'),
      ]);
      const report = toReport(await checkProject(project));
      output(options, report, () => renderCheck(project, report, options));
      if (report.findings.some(isProblem)) process.exitCode = EXIT.problems;
    });
};
