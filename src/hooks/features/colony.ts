import { excerpt } from '../../base/text';
import { launcherCommand } from '../../state/hook-setup/command';
import type { Feature } from '../feature';
import { listColony, readMember, sweepColony, updateMember } from '../records/colony';

/** A last line costs no tool call, and a subagent that may only read can write one too. */
const LAST_LINE = 'a line "Status: …" that says what is done, what is left and what is in the way';
const STATUS_LINE = /^[ >*_-]*status[*_]*:[*_ ]*([^*_\s].*)$/gim;
const MOST_OTHERS = 5;
const LONGEST_STATUS = 300;

export const colony: Feature = {
  summary: 'Keeps a status for each subagent, and tells a new one of the others.',
  on: {
    SubagentStart: {
      handle({ agent_id: id, agent_type: type, session_id: session }, site) {
        if (!id || !type) return undefined;
        sweepColony(site);
        const others = listColony(site).filter(other => other.id !== id && other.status && !other.stale);
        updateMember(site, id, { type, session, checkout: site.checkout, state: 'working' });
        const usage = `End your final reply with ${LAST_LINE}. On the way you can run \`${launcherCommand(site)} colony report ${id} 'STATUS'\`.`;
        const news = others.slice(0, MOST_OTHERS).map(other => `${other.type} (${other.state}): ${other.status ?? ''}`);
        const heading = 'Each subagent in this project leaves a status for the user and for the others:';
        return { say: { heading, items: [usage, ...news].map(text => ({ text })) } };
      },
    },
    SubagentStop: {
      async handle(event, site) {
        const { agent_id: id, agent_type: type, session_id: session, last_assistant_message: reply = '' } = event;
        if (!id || !type) return undefined;
        const line = [...reply.matchAll(STATUS_LINE)].at(-1)?.[1];
        const status = line && excerpt(await (await import('../slow-work')).maskSecrets(line), LONGEST_STATUS);
        const mustAsk = !status && !event.stop_hook_active && readMember(site, id)?.status === undefined;
        const state = mustAsk ? 'working' : 'stopped';
        updateMember(site, id, { type, session, checkout: site.checkout, state, status });
        // Only the last reply reaches the agent that is waiting for it.
        return mustAsk ? { block: `Give your final reply again in full, and end it with ${LAST_LINE}.` } : undefined;
      },
    },
  },
};
