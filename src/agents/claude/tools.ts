/** Claude Code's tools as neutral actions. The hooks' quick path imports this, so it imports no code itself. */
import type { Action, ToolUse } from '../session';

type Input = Readonly<Record<string, unknown>>;

const TOOLS: Record<Action, string[]> = {
  run: ['Bash', 'PowerShell'],
  edit: ['Edit', 'MultiEdit', 'Write', 'NotebookEdit'],
  read: ['Read', 'Grep', 'Glob', 'LS'],
  fetch: ['WebFetch', 'WebSearch'],
};

const text = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);

/** The names of the client's own tools for these actions. */
export function toolsFor(actions: readonly Action[], { notebooks = true } = {}): string[] {
  return actions.flatMap(action => TOOLS[action]).filter(tool => notebooks || tool !== 'NotebookEdit');
}

/** A tool that a plug-in or a server brings gets no action. */
export function toolUseOf(tool: string, input: Input): ToolUse {
  const action = (Object.keys(TOOLS) as Action[]).find(each => TOOLS[each].includes(tool));
  const file = text(input.file_path ?? input.notebook_path);
  return {
    action,
    file,
    writes: file === undefined ? undefined : writesOf(input),
    command: action === 'run' ? text(input.command) : undefined,
    ...(tool === 'PowerShell' && { shell: 'powershell' }),
  };
}

function writesOf(input: Input): ToolUse['writes'] {
  return ((Array.isArray(input.edits) ? input.edits : [input]) as (Input | null)[]).flatMap(edit => {
    const [written, replaced] = [text(edit?.content ?? edit?.new_string), text(edit?.old_string)];
    return (written ?? replaced) === undefined ? [] : { text: written ?? '', replaced };
  });
}
