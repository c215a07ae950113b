import { dayOf } from '../../base/dates';
import { launcherCommand } from '../../state/hook-setup/command';
import type { Feature } from '../feature';
import { readTask, readTaskOf } from '../records/task';

export const task: Feature = {
  summary: "Puts a task's goal, next step and dead ends back after compaction.",
  on: {
    SessionStart: {
      handle({ source, session_id }, site) {
        const usage = {
          text:
            `On a long task, keep its state with \`${launcherCommand(site)} task start 'GOAL'\`, and then likewise ` +
            "`task next 'STEP'`, `task rule-out 'WHAT, AND WHY'` and `task done`. It comes back after compaction.",
        };
        // A new conversation may well be about something else.
        const isNew = source === 'startup' || source === 'clear';
        // A fork has a new id, and nothing names the session that it came from.
        const kept = source === 'fork' ? readTask(site) : readTaskOf(site, session_id);
        if (isNew || !kept) return { say: { heading: 'Task state:', items: [usage] } };

        const { goal, next, ruledOut, updated } = kept;
        const lines = [
          `Goal: ${goal}`,
          ...(next === undefined ? [] : [`Next step: ${next}`]),
          ...ruledOut.toReversed().map(text => `Ruled out: ${text}`),
        ];
        // The time is in the key, so that all of it is said again once any of it has changed.
        const items = lines.map(text => ({ text, key: `${updated} ${text}` }));
        const heading = `The task at hand, as last saved on ${dayOf(updated)}:`;
        return { say: { heading, items: [...items, usage] } };
      },
    },
  },
};
