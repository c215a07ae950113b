/** A tool call as a guard sees it. This runs before every command of the agent, so it imports no parser. */
import { realTarget } from '../base/files';
import { inBash } from '../text/powershell';
import type { Action, ToolUse } from '../agents/session';
import type { Guard } from './guard';

export interface GuardedCall extends ToolUse {
  /** The folder that a command starts in. */
  cwd?: string;
}

export const GUARDED_ACTIONS: Action[] = ['run', 'edit'];

/** False only where the guard cannot apply, since words that it needs are missing. */
export function mayApply({ on, pattern }: Guard, { file, command, shell, cwd = '' }: GuardedCall): boolean {
  if (on === 'edit') {
    // Within brackets and braces no word is certain.
    const [start = ''] = pattern.split(/[[{(]/, 1);
    const literals = start.split(/[*?/!@+\\]/);
    // A symlink, or another letter case on Windows and macOS, spells the same file with other words.
    const spellings = file === undefined ? [`${cwd} ${command ?? ''}`] : [file, realTarget(file)];
    return spellings.some(text => literals.every(each => each === '.' || text.includes(each)));
  }
  if (command === undefined) return false;
  const unquoted = (text: string): string =>
    inBash(shell, text)
      .replace(/\\\n|["'\\]/g, '')
      .toLowerCase();
  const [program = '', subcommand = ''] = unquoted(pattern).split(/\s+/);
  // Git is in every other command. Other programs have short forms of their subcommands.
  const needed = program === 'git' && !subcommand.startsWith('-') ? [program, subcommand] : [program];
  return needed.every(word => unquoted(command).includes(word.replace(/^.*\/|\.(?:exe|cmd|bat)$/g, '')));
}
