import path from 'node:path';
import { sandbox } from './sandbox';

export const NOTE = '.claude/agent-memory/clerk/MEMORY.md';
export const RETRIES = { file: 'src/pay.ts', quote: 'MAX_RETRIES = 5' };
export const CENTS = { file: 'src/price.ts', quote: 'return Math.round(amount * 100);' };

export const CODE = {
  'src/pay.ts': 'export const MAX_RETRIES = 5;\n\nexport function pay(order) {\n  return gateway.charge(order);\n}\n',
  'src/price.ts': 'export function toCents(amount) {\n  return Math.round(amount * 100);\n}\n',
  '.claude/agents/clerk.md': '---\nname: clerk\ndescription: Keeps the books.\nmemory: project\n---\n',
};

/** A committed project whose index has a false entry on line 1 and a true one on line 2, unless `files` say otherwise. */
export function shop(files = {}) {
  const box = sandbox();
  const index = '- A failed payment is tried three times, since the bank drops calls.\n- Prices are in cents.\n';
  box.commit('2026-03-02', { ...CODE, [NOTE]: index, ...files }, 'Open the shop');
  return box;
}

/** The path of a topic note beside the index. */
export const topic = name => path.posix.join(path.posix.dirname(NOTE), name);

export const said = (verdict, line, fields = {}) => ({
  file: NOTE,
  line,
  verdict,
  why: 'So it is.',
  evidence: [],
  ...fields,
});
export const FALSE = said('false', 1, {
  why: 'The limit is five.',
  evidence: [RETRIES],
  rewrite: 'A failed payment is tried five times, since the bank drops calls.',
});
export const HOLDS = said('holds', 2, { evidence: [CENTS] });

export const answer = (box, ...verdicts) => box.api().verify.takeAnswer(JSON.stringify({ verdicts }));
export const nextRequest = async (box, scope = {}) => (await box.api().verify.nextRequest(scope)).text;

/** The answers that the next request has for these look-ups. */
export async function lookUp(box, ...lookUps) {
  await nextRequest(box);
  await box.api().verify.takeAnswer(JSON.stringify({ lookUps }));
  const request = await nextRequest(box);
  return request.slice(request.indexOf('\nLOOK-UP') + 1, request.indexOf('\nThat was all of the material'));
}

export const dueIn = async box => (await box.api().verify.nextRequest()).due;

export async function acceptAll(box) {
  const { proposals } = await box.api().review.showProposals();
  const mends = proposals.filter(({ kind }) => kind === 'mend-note');
  return box.api().review.acceptProposals(mends.map(({ id }) => ({ id })));
}
