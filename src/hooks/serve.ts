/** One event, served by all the named features. Whatever goes wrong is logged, and the agent goes on. */
import { messageOf, NightjarError } from '../base/errors';
import type { Surroundings } from '../base/surroundings';
import { locateProject, type Site } from '../project/site';
import { forget, isFirstTime, sweepHeard } from './already-said';
import { labelled, MAX_CONTEXT, section } from './context';
import { parseEvent, type EventName, type HookEvent } from './events';
import type { Feature, Handle, Reply } from './feature';
import { FEATURES } from './features';
import { log, sweepLog, type LogEntry } from './log';

const MAY_BLOCK = ['guard', 'bet', 'colony'];
const TAKES_NO_CONTEXT: EventName[] = ['Stop', 'SubagentStop', 'SessionEnd'];

type Features = typeof FEATURES;
type Context = { hookSpecificOutput: { hookEventName: EventName; additionalContext: string } };
type Report = (hook: string | undefined, outcome: LogEntry['outcome'], text: string) => void;

/** Returns what to print for the agent, if anything. `dir` is the folder that the session was started in. */
export async function serve(
  names: readonly string[],
  input: string,
  { dir, surroundings, features = FEATURES }: { dir: string; surroundings: Surroundings; features?: Features },
): Promise<object | undefined> {
  const home = locateProject(dir, surroundings);
  try {
    const event = parseEvent(input);
    const site = siteOf(home, event);
    const report: Report = (hook, outcome, text) =>
      log(site, { outcome, hook, event: event.hook_event_name, session: event.session_id, text });
    if (event.hook_event_name === 'SessionStart') startSession(site, event);

    const replies = new Map<string, Reply>();
    for (const name of new Set(names)) {
      try {
        const reply = await ask(await loadFeature(name, features), event, site);
        if (reply) replies.set(name, reply);
      } catch (error) {
        report(name, 'failed', messageOf(error));
      }
    }
    return (
      refusal(event, replies, report) ?? askingFirst(context(site, event, replies, report), event, replies, report)
    );
  } catch (error) {
    log(home, { outcome: 'failed', text: messageOf(error) });
    return undefined;
  }
}

export function loadFeature(name: string, features: Features = FEATURES): Promise<Feature> {
  const load = Object.hasOwn(features, name) ? features[name] : undefined;
  if (!load)
    throw new NightjarError(`There is no hook named "${name}". There are: ${Object.keys(features).join(', ')}.`);
  return load();
}

/** The agent may be at work in a worktree of the project. A `cd` to any other place changes nothing. */
function siteOf(home: Site, { cwd }: HookEvent): Site {
  if (cwd === home.folder) return home;
  try {
    const here = locateProject(cwd, home.surroundings);
    return here.root === home.root && here.checkout !== home.checkout ? { ...here, folder: here.checkout } : home;
  } catch {
    return home;
  }
}

function startSession(site: Site, event: HookEvent<'SessionStart'>): void {
  // What was said has left the context, and is worth saying again.
  if (event.source === 'compact' || event.source === 'clear') forget(site, event);
  sweepHeard(site);
  sweepLog(site);
}

function ask({ on }: Feature, event: HookEvent, site: Site): ReturnType<Handle<EventName>> {
  const handler = on[event.hook_event_name] as { actions?: readonly unknown[]; handle: Handle<EventName> } | undefined;
  const isWanted = !handler?.actions || ('call' in event && handler.actions.includes(event.call.action));
  return isWanted ? handler?.handle(event, site) : undefined;
}

function refusal(event: HookEvent, replies: ReadonlyMap<string, Reply>, report: Report): object | undefined {
  const isToolCall = event.hook_event_name === 'PreToolUse';
  // To block a stop a second time could keep the agent going for ever.
  const isFirstStop = 'stop_hook_active' in event && !event.stop_hook_active;
  if (!isToolCall && !isFirstStop) return undefined;

  const reasons = [...replies].flatMap(([name, { block }]) => {
    if (block === undefined || !MAY_BLOCK.includes(name)) return [];
    report(name, 'blocked', block);
    return block;
  });
  if (reasons.length === 0) return undefined;
  const reason = reasons.join('\n').slice(0, MAX_CONTEXT);
  if (!isToolCall) return { decision: 'block', reason };
  return {
    hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'deny', permissionDecisionReason: reason },
  };
}

/** The call may still go ahead, so what the other features have to say goes with the question. */
function askingFirst(
  output: Context | undefined,
  { hook_event_name: hookEventName }: HookEvent,
  replies: ReadonlyMap<string, Reply>,
  report: Report,
): object | undefined {
  const [name, { ask: reason } = {}] = [...replies].find(([each, { ask }]) => ask && MAY_BLOCK.includes(each)) ?? [];
  if (hookEventName !== 'PreToolUse' || reason === undefined) return output;
  report(name, 'blocked', reason);
  const question = { hookEventName, permissionDecision: 'ask', permissionDecisionReason: reason };
  return { hookSpecificOutput: { ...output?.hookSpecificOutput, ...question } };
}

function context(
  site: Site,
  event: HookEvent,
  replies: ReadonlyMap<string, Reply>,
  report: Report,
): Context | undefined {
  if (TAKES_NO_CONTEXT.includes(event.hook_event_name)) return undefined;
  const speakers = [...replies].flatMap(([name, { say }]) => (say?.items.length ? { name, say } : []));
  let room = MAX_CONTEXT;
  const sections = speakers.flatMap(({ name, say }, position) => {
    // Each gets an equal share of what those before it have left.
    const text = section(say, room / (speakers.length - position), key => isFirstTime(site, event, key));
    if (text === undefined) return [];
    room -= text.length;
    report(name, 'said', text);
    return text;
  });
  if (sections.length === 0) return undefined;
  return { hookSpecificOutput: { hookEventName: event.hook_event_name, additionalContext: labelled(sections) } };
}
