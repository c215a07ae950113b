import type { Feature } from '../feature';

export const witness: Feature = {
  summary: 'Logs sessions, so that `nightjar ask` can question the one that knows.',
  experimental: true,
  on: {
    SessionEnd: {
      async handle({ session_id, transcript_path }, site): Promise<undefined> {
        const { logWitness } = await (await import('../slow-work')).witnesses();
        await logWitness(site, session_id, transcript_path);
      },
    },
  },
};
