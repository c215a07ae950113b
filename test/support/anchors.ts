import { checkProject } from '../../src/checks/check';
import { applyChanges, draftsOf } from './check';
import { sandbox } from './sandbox';

export const CART = `export function cartTotal(lines) {
  const net = lines.reduce((sum, line) => sum + line.cents, 0);
  const tax = Math.round(net * TAX_RATE);
  return net + tax;
}
`;
export const COUPONS = 'export function applyCoupon(total) {\n  return Math.round(total * 0.9);\n}\n';
export const CLIENT = 'export async function fetchTwice(url) {\n  return fetch(url).catch(() => fetch(url));\n}\n';

const CODE = { 'src/cart.ts': CART, 'src/coupons.ts': COUPONS, 'src/api.ts': CLIENT };

/** Code of January, auto memory of February, and a commit in March that makes the changes. */
export function aged(memory, changes, code = {}) {
  const box = sandbox();
  box.commit('2026-01-10', { ...CODE, ...code });
  box.write(typeof memory === 'string' ? { 'memory/MEMORY.md': `${memory}\n` } : memory, '2026-02-10T12:00:00Z');
  const commit = box.commit('2026-03-10', changes, 'Tidy the shop');
  return Object.assign(box, { cited: `${commit.slice(0, 7)}, 2026-03-10` });
}

export async function anchorsOf(box) {
  return (await checkProject(box.project())).snapshot.anchors;
}

/** The index after the one proposal of that kind. */
export async function indexAfter(box, kind) {
  const [draft, other] = await draftsOf(box, kind);
  if (!draft || other) throw new Error(`expected one ${kind} proposal`);
  applyChanges(box, draft.changes);
  return box.read('memory/MEMORY.md').trimEnd();
}
