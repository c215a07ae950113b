import { serve } from '../../src/hooks/serve';
import { readHookLog } from '../../src/hooks/log';
import { run } from './claude-client';
import { CLI } from './sandbox';

/** An event as the agent sends it, in the sandbox's project. */
export function hookEvent(box, name, fields = {}) {
  const session_id = fields.session_id ?? 'session-1';
  const transcript_path = `${box.transcriptDir}/${session_id}.jsonl`;
  return { session_id, transcript_path, cwd: box.dir, hook_event_name: name, ...fields };
}

/** The fields of a tool event. */
export const toolCall = (tool_name, tool_input, fields = {}) => ({
  tool_name,
  tool_input,
  tool_use_id: 'toolu_1',
  ...fields,
});

/**
 * Serves one event in this process, and gives what the agent would be told as `said` and `blocked`. A feature's failure
 * is thrown, unless `mayFail`. `features` takes the place of the real list, and the other options go to the surroundings.
 */
export async function fire(
  box,
  names,
  name,
  fields = {},
  { features = undefined, mayFail = false, ...overrides } = {},
) {
  const project = box.project(overrides);
  const logged = readHookLog(project).length;
  const input = JSON.stringify(hookEvent(box, name, fields));
  const output = await serve(names.split(' '), input, { dir: box.dir, surroundings: project.surroundings, features });
  const failure = readHookLog(project).find(({ outcome }, index) => index >= logged && outcome === 'failed');
  if (failure && !mayFail) throw new Error(`The hook failed: ${failure.text}`);
  return told(output);
}

/** The same through the built CLI, in a process of its own. */
export async function fireCli(box, names, name, fields = {}) {
  const input = JSON.stringify(hookEvent(box, name, fields));
  const result = await run(process.execPath, [CLI, 'hook', ...names.split(' ')], { cwd: box.dir, env: box.env, input });
  return { ...result, ...told(result.stdout ? result.json() : undefined) };
}

function told(output) {
  const { additionalContext, permissionDecisionReason } = output?.hookSpecificOutput ?? {};
  return { output, said: additionalContext, blocked: permissionDecisionReason ?? output?.reason };
}
