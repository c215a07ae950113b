import { applyEdits, modify, parse, type ParseError } from 'jsonc-parser';
import { refusalOf } from '../../../checks/lifecycle/misplaced';
import type { Snapshot } from '../../../checks/snapshot';
import type { Change } from '../../../edits/draft';
import { changesBetween } from '../../../edits/merge';

/**
 * Adds a hook that refuses the command to the user's local settings. It needs nothing but a shell, and the command has
 * no character that the shell reads. The note stays, since it tells the agent why.
 */
export function addBlockingHook({ lifecycle }: Snapshot, command: string): Change[] {
  const { file, text } = lifecycle.localSettings;
  const old = text?.trim() ? text : '{}\n';
  if (!hasRoomForHook(old)) return [];

  // The event arrives as JSON. The command counts at the start of the line, or after `;`, `&`, `|` or a line break.
  const start = String.raw`"command": ?"(([^"\\]|\\.)*([;&|]|\\n) *)?`;
  const pattern = String.raw`${start}${command.replace(/[.+]/g, '\\$&')}[ ";\\]`;
  const script = `if grep -Eq '${pattern}'; then echo '${refusalOf(command)}' >&2; exit 2; fi`;
  const hook = { matcher: 'Bash', hooks: [{ type: 'command', command: script }] };
  const options = { isArrayInsertion: true, formattingOptions: { insertSpaces: true, tabSize: 2 } };
  return changesBetween(file, text, applyEdits(old, modify(old, ['hooks', 'PreToolUse', -1], hook, options)));
}

function hasRoomForHook(text: string): boolean {
  const errors: ParseError[] = [];
  const settings: unknown = parse(text, errors);
  const isTable = (value: unknown): value is Record<string, unknown> =>
    typeof value === 'object' && value !== null && !Array.isArray(value);
  if (errors.length > 0 || !isTable(settings)) return false;
  const { hooks = {} } = settings;
  return isTable(hooks) && (hooks.PreToolUse === undefined || Array.isArray(hooks.PreToolUse));
}
