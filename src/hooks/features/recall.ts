import { pathKey } from '../../base/paths';
import { displayPath } from '../../project/site';
import { editedFile, replacedTexts } from '../events';
import type { Feature, Handle, Recalled } from '../feature';
import { MEMORY_INDEX, type MemoryIndex } from '../index/contents';
import { readParts } from '../index/file';
import { isFor, memoryIndex } from '../index/memory';

const MOST = { stale: 8, perPrompt: 3, perEdit: 4, faults: 3 };

const staleAtStart: Handle<'SessionStart' | 'SubagentStart'> = async (event, site) => {
  // Not every subagent loads the main memory, so it is warned of its own alone.
  const isLoaded =
    event.hook_event_name === 'SessionStart' ? isFor(event) : ({ agent }: Recalled) => agent === event.agent_type;
  const items = (await memoryIndex(site, event))('stale').filter(isLoaded);
  const some = items.length > MOST.stale ? ` (${MOST.stale} of ${items.length})` : '';
  const heading = `Notes in your context that are stale${some}. Check before you act on them:`;
  // Saying that an entry is stale must not use up the one time that it is recalled.
  return { say: { heading, items: items.slice(0, MOST.stale).map(({ text }) => ({ text })) } };
};

const matchingPrompt: Handle<'UserPromptSubmit'> = async (event, site) => {
  const index = await memoryIndex(site, event);
  const ids = (await import('../recall/terms')).matchingEntries(index('terms'), event.prompt);
  if (ids.length === 0) return undefined;
  const entries = index('entries');
  // Once the best have been said, the same question does not bring up worse ones.
  const best = ids.flatMap(id => entries[id] ?? []).filter(isFor(event));
  return { say: { heading: 'Notes that match this prompt:', items: best.slice(0, MOST.perPrompt) } };
};

const anchoredToFile: Handle<'PreToolUse'> = async (event, site) => {
  const file = editedFile(event);
  if (file === undefined) return undefined;
  const index = await memoryIndex(site, event);
  const anchored = index('anchored')[pathKey(file, site.surroundings)];
  if (!anchored) return undefined;

  const replaced = replacedTexts(event).join('\n');
  const inEdit = anchored.filter(({ symbol }) => symbol !== undefined && replaced.includes(symbol));
  const entries = index('entries');
  const items = [...inEdit, ...anchored].flatMap(({ id }) => entries[id] ?? []).filter(isFor(event));
  return { say: { heading: `Notes about ${displayPath(site, file)}:`, items, limit: MOST.perEdit } };
};

const faultsOfWrite: Handle<'PostToolUse'> = async (event, site) => {
  const file = editedFile(event);
  if (file === undefined || !/\.md$/i.test(file)) return undefined;
  // The call before the write left an index of memory as it was then.
  const known = new Set(readParts<MemoryIndex>(site, MEMORY_INDEX)?.('faults').map(({ key }) => key));
  const faults = (await memoryIndex(site, event))('faults');
  const items = faults.filter(({ key, files }) => !known.has(key) && files.includes(pathKey(file, site.surroundings)));
  return { say: { heading: 'After this write to memory:', items, limit: MOST.faults } };
};

export const recall: Feature = {
  summary: 'Brings the notes that match a prompt or an edit, and warns of stale ones.',
  on: {
    SessionStart: { handle: staleAtStart },
    SubagentStart: { handle: staleAtStart },
    UserPromptSubmit: { handle: matchingPrompt },
    PreToolUse: { actions: ['edit'], handle: anchoredToFile },
    PostToolUse: { actions: ['edit'], handle: faultsOfWrite },
  },
};
