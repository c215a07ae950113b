import type { Feature, Handle } from '../feature';
import { isFor, memoryIndex } from '../index/memory';
import { matchingSeeds } from '../seeds/wake';

const MOST_PER_FAILURE = 2;

const oldFixes: Handle<'PostToolUseFailure'> = async (event, site) => {
  if (event.is_interrupt) return undefined;
  const known = (await memoryIndex(site, event))('seeds').filter(isFor(event));
  const items = matchingSeeds(known, event.call.command ?? '', event.error);
  return { say: { heading: 'This error has been seen before:', items, limit: MOST_PER_FAILURE } };
};

export const seeds: Feature = {
  summary: 'When a command fails, brings the old fix for the same error.',
  on: {
    SessionStart: { handle: (event, site) => memoryIndex(site, event).then(() => undefined) },
    PostToolUseFailure: { actions: ['run'], handle: oldFixes },
  },
};
