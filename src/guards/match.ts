import picomatch from 'picomatch';
import { realTarget } from '../base/files';
import { isInside, relativePosix } from '../base/paths';
import { mayApply, type GuardedCall } from './call';
import { matchesCommand } from './command-pattern';
import type { Guard } from './guard';
import { editedInShell } from './shell-edits';

/** `checkouts` are the folders that a glob is relative to. */
export function applies(guard: Guard, call: GuardedCall, checkouts: readonly string[]): boolean {
  if (!mayApply(guard, call)) return false;
  if (guard.on === 'command') return matchesCommand(guard.pattern, call);
  return filesEditedBy(call)
    .flatMap(file => [file, realTarget(file)])
    .some(file => checkouts.some(dir => isInside(dir, file) && matchesFile(guard.pattern, relativePosix(dir, file))));
}

export function filesEditedBy(call: GuardedCall): string[] {
  return call.action === 'edit' && call.file !== undefined ? [call.file] : editedInShell(call);
}

/** As in `.gitignore`: a folder covers all that is in it, and a name without a folder counts at any depth. */
function matchesFile(pattern: string, file: string): boolean {
  const glob = pattern.replace(/\/$/, '');
  const placed = glob.includes('/') ? glob.replace(/^\.?\//, '') : `**/${glob}`;
  return picomatch.isMatch(file, [placed, `${placed}/**`], { dot: true, nonegate: true });
}
