import fs from 'node:fs';
import { NightjarError } from '../../base/errors';
import { stat } from '../../base/files';
import { GUARDED_ACTIONS, mayApply } from '../../guards/call';
import { guardDir, readGuards, subjectInWords, type Guard } from '../../guards/guard';
import type { Feature } from '../feature';

export const guard: Feature = {
  summary: 'Stops a command or an edit that one of your guards forbids, and says why.',
  on: {
    PreToolUse: {
      actions: GUARDED_ACTIONS,
      async handle(event, site) {
        const call = { ...event.call, cwd: event.cwd };
        // After a project has moved, its guards are still under the old path. The folder records that this was checked.
        if (!stat(guardDir(site))) {
          await (await import('../slow-work')).followMove(site);
          fs.mkdirSync(guardDir(site), { recursive: true, mode: 0o700 });
        }
        const { guards, faults } = readGuards(site);
        const possible = guards.filter(each => mayApply(each, call));
        const matching = possible.length > 0 ? await (await import('../slow-work')).guardsOf(site, possible, call) : [];
        const denial = matching.find(({ action }) => action === 'deny');
        if (denial) {
          const advice = 'Do not look for another way to do it. If it is needed, tell the user.';
          return { block: `The user has forbidden ${explain(denial)}\n${advice}` };
        }
        if (matching[0]) return { ask: `The user must approve ${explain(matching[0])}` };
        // Only now, so that a damaged guard never disarms the others.
        if (faults.length > 0) throw new NightjarError(faults.join(' '));
        return undefined;
      },
    },
  },
};

function explain(guard: Guard): string {
  return `${subjectInWords(guard)} (a Nightjar guard).${guard.reason && ` Reason: ${guard.reason}`}`;
}
