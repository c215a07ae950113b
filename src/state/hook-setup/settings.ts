/** Nightjar's entries in the agent's local settings: one for each event, which names all the features that want it. */
import path from 'node:path';
import {
  findNodeAtLocation,
  getNodeValue,
  parseTree,
  printParseErrorCode,
  type Node,
  type ParseError,
} from 'jsonc-parser';
import { toolsFor } from '../../agents/claude/tools';
import type { Action } from '../../agents/session';
import { NightjarError } from '../../base/errors';
import { readText } from '../../base/files';
import type { Change } from '../../edits/draft';
import { changesBetween } from '../../edits/merge';
import { displayPath, type Site } from '../../project/project';
import { hookCommand, namesIn } from './command';
import { without, withValue } from './json-edits';

/** The events that a feature wants. Without `actions` it wants the calls of every tool. */
export type Subscription = Readonly<Record<string, { actions?: readonly Action[]; notebooks?: boolean }>>;

/** By event. */
export type HookEntries = Readonly<Record<string, { names: readonly string[]; tools?: readonly string[] }>>;

/** Enough to build the index of a large project. Without a timeout, a hook at a session's end gets a second or two. */
const TIMEOUT_SECONDS = 60;

interface Found {
  event: string;
  names: string[];
  /** The hook, and the group of hooks that share its matcher. */
  node: Node;
  group: Node;
}

/** The agent reads the main checkout's file in every worktree, except on Windows. A bare repository has none. */
export function localSettingsFile({ checkout, root, gitDir, surroundings }: Site): string {
  const isOwn = root === gitDir || surroundings.platform === 'win32';
  return path.join(isOwn ? checkout : root, '.claude', 'settings.local.json');
}

export function installedEntries(site: Site): HookEntries {
  return findOurs(readSettings(site) ?? '{}').reduce<HookEntries>((entries, { event, names, group }) => {
    const matcher = findNodeAtLocation(group, ['matcher'])?.value as unknown;
    const tools = typeof matcher === 'string' && /\w/.test(matcher) ? matcher.split('|') : undefined;
    return names.reduce((all, name) => withEntry(all, event, name, tools), entries);
  }, {});
}

/** Whether an entry was written for another system: on Windows, one that runs only where there is Git Bash. */
export function hasForeignEntries(site: Site): boolean {
  const wantsArgs = hookCommand(site, []).args !== undefined;
  return findOurs(readSettings(site) ?? '{}').some(
    ({ node }) => (findNodeAtLocation(node, ['args']) !== undefined) !== wantsArgs,
  );
}

export function withFeature(entries: HookEntries, name: string, on: Subscription): HookEntries {
  return Object.entries(on).reduce(
    (all, [event, { actions, notebooks }]) => withEntry(all, event, name, actions && toolsFor(actions, { notebooks })),
    entries,
  );
}

function withEntry(entries: HookEntries, event: string, name: string, tools?: readonly string[]): HookEntries {
  const old = entries[event] ?? { names: [], tools: [] };
  return {
    ...entries,
    [event]: { names: union(old.names, [name]), tools: old.tools && tools && union(old.tools, tools) },
  };
}

/** The changes after which Nightjar's entries are just these. Their proposal must be of `HOOK_KIND`. */
export function hookChanges(site: Site, wanted: HookEntries): Change[] {
  const before = readSettings(site);
  let text = before?.trim() ? before : '{}\n';
  const empty = text;
  const installed = findOurs(text).map(({ event }) => event);
  for (const event of union(installed, Object.keys(wanted))) {
    const entry = wanted[event];
    text = withGroup(text, event, entry && groupFor(site, entry));
  }
  return text === empty ? [] : changesBetween(localSettingsFile(site), before, text);
}

function groupFor(site: Site, { names, tools }: HookEntries[string]): object {
  return {
    matcher: tools?.join('|'),
    hooks: [{ type: 'command', ...hookCommand(site, names), timeout: TIMEOUT_SECONDS }],
  };
}

function withGroup(text: string, event: string, group: object | undefined): string {
  const ours = findOurs(text).filter(found => found.event === event);
  const last = ours.at(-1);
  if (!last) return group ? withValue(text, ['hooks', event, -1], group) : text;

  const isAlone = last.node.parent?.children?.length === 1;
  if (!group || !isAlone || ours.length > 1) {
    return withGroup(without(text, isAlone ? last.group : last.node), event, group);
  }
  const asWritten: unknown = JSON.parse(text.slice(last.group.offset, last.group.offset + last.group.length));
  if (JSON.stringify(asWritten) === JSON.stringify(group)) return text;
  return withValue(text, ['hooks', event, last.group.parent?.children?.indexOf(last.group) ?? -1], group);
}

function findOurs(text: string): Found[] {
  return eventLists(parseTree(text)).flatMap(([event, list]) =>
    (list?.children ?? []).flatMap(group =>
      (findNodeAtLocation(group, ['hooks'])?.children ?? []).flatMap(node => {
        const names = node.type === 'object' ? namesIn(getNodeValue(node) as object) : undefined;
        return names === undefined ? [] : { event, names, node, group };
      }),
    ),
  );
}

function eventLists(root: Node | undefined): [event: string, list: Node | undefined][] {
  const properties = (root && findNodeAtLocation(root, ['hooks'])?.children) ?? [];
  return properties.map(({ children: [key, list] = [] }) => [String(key?.value), list]);
}

function readSettings(site: Site): string | undefined {
  const file = localSettingsFile(site);
  const text = readText(file);
  const fault = text?.trim() ? faultOf(text) : undefined;
  if (fault === undefined) return text;
  throw new NightjarError(
    `${displayPath(site, file)}: ${fault}, so the agent runs no hooks from it. Correct that first.`,
  );
}

function faultOf(text: string): string | undefined {
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { disallowComments: true });
  const [error] = errors;
  if (error) {
    const line = text.slice(0, error.offset).split('\n').length;
    return `line ${line} is not plain JSON (${printParseErrorCode(error.error)})`;
  }
  if (root?.type !== 'object') return 'it is not an object';
  if ((findNodeAtLocation(root, ['hooks'])?.type ?? 'object') !== 'object') return '"hooks" is not an object';
  const [odd] = eventLists(root).find(([, list]) => list?.type !== 'array') ?? [];
  return odd === undefined ? undefined : `"hooks.${odd}" is not a list`;
}

function union(first: readonly string[], second: readonly string[]): string[] {
  return [...new Set([...first, ...second])];
}
