/** Reading the agent's calls of the tools that change a file. */
import path from 'node:path';
import { realTarget } from '../base/files';
import { textInput, type HookEvent } from './events';

type EditEvent = HookEvent<'PreToolUse' | 'PostToolUse'>;

/** Absolute, after symlinks. */
export function editedFile(event: EditEvent): string | undefined {
  const file = textInput(event, 'file_path') ?? textInput(event, 'notebook_path');
  return file === undefined ? undefined : realTarget(path.resolve(event.cwd, file));
}

/** The passages that the call replaces. There are none where it writes the whole file. */
export function replacedTexts({ tool_input }: EditEvent): string[] {
  const edits = (Array.isArray(tool_input.edits) ? tool_input.edits : [tool_input]) as { old_string?: unknown }[];
  return edits.flatMap(({ old_string }) => (typeof old_string === 'string' && old_string !== '' ? old_string : []));
}
