/** What the commands that restore have in common: they show a change of several files first. */
import type { Command, InferCommandArguments } from 'commander';
import type { ConfirmRestore } from '../app/types';
import { plural } from '../base/text';
import { command, type CommonOptions } from './command';
import { EXIT, flushed, output, plain, shownPath, warn } from './output';
import { agrees } from './questions';
import { renderDiffs } from './render-proposal';

type RestoreFlags = CommonOptions & { dryRun?: boolean; yes?: boolean };

export function restoreCommand<Usage extends string>(
  parent: Command,
  usage: Usage,
  description: string,
): Command<InferCommandArguments<Usage>, RestoreFlags> {
  return command(parent, usage, description)
    .option('--dry-run', 'show what would change, and change nothing')
    .option('--yes', 'do not ask at a terminal before changing several files');
}

/** A script is shown the same as a person, but is not asked. */
export function confirmRestore({ dryRun, yes, json }: RestoreFlags): ConfirmRestore {
  return async ({ title, diffs, effects }) => {
    const list = [
      `This ${dryRun ? 'would change' : 'changes'} ${plural(effects.length, 'file')}:`,
      ...effects.map(({ file, effect }) => `  ${plain(shownPath(file))}  ${effect}`),
    ];
    if (json && !dryRun) warn(list.join('\n'));
    else {
      output({ json }, { preview: { title, files: diffs } }, () => {
        const lines = renderDiffs(diffs.filter(({ change }) => dryRun ?? change === 'edited'));
        return [...lines.slice(1), ...(lines.length > 0 ? [''] : []), ...list];
      });
    }
    await flushed();
    if (dryRun) return false;
    const isWatched = process.stdin.isTTY && process.stdout.isTTY && !json;
    if (yes === true || !isWatched || (await agrees('Restore them?'))) return true;
    warn('Nothing was restored.');
    process.exitCode = EXIT.problems;
    return false;
  };
}
