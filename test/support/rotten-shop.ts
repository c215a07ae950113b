/** A small project whose memory has one of each common kind of rot. */

const manifest = scripts => `${JSON.stringify({ name: 'shop', scripts }, null, 2)}\n`;
const CLIENT = 'export async function fetchWithRetry(url: string) {\n  return fetch(url);\n}\n';
const TOTAL = 'export function cartTotal(cents: number[]) {\n  return cents.reduce((a, b) => a + b, 0);\n}\n';
const COUPON = 'export function applyLegacyCoupon(total: number) {\n  return total * 0.9;\n}\n';

export const CODE = {
  'package.json': manifest({ seed: 'node seed.js', test: 'node --test' }),
  'src/api.ts': CLIENT,
  'src/cart.ts': TOTAL + COUPON,
  'src/orders.ts': 'export const orders = [];\n',
};

export const LATER_CODE = {
  'package.json': manifest({ 'db:seed': 'node seed.js', test: 'node --test' }),
  'src/api.ts': null,
  'src/client.ts': CLIENT,
  'src/cart.ts': TOTAL,
};

const note = (name, description, fields, body) =>
  `---\nname: ${name}\ndescription: ${description}\nmetadata:\n  type: project\n${fields}---\n\n${body}\n`;

export const NOTES = {
  'CLAUDE.md': `# Shop

- Deploys go out from the release branch, never from main.
- The session cookie expires after 45 minutes.
- Run \`npm run seed\` to fill the local database.
`,
  '.claude/rules/style.md': '---\npaths:\n  - "./src/*.ts"\n---\n\nMoney is counted in whole cents.\n',
  'memory/MEMORY.md': `# Memory

- [Auth](auth.md) — where tokens come from
- [Checkout](topics/checkout_flow.md) — the order of steps
- [Freeze](freeze.md) — no merges during the audit

## Facts

- HTTP calls go through \`src/api.ts\`, which retries.
  - Orders are kept in \`src/orders.ts\`.
- Coupons are applied by \`applyLegacyCoupon()\`.
- The session cookie expires after 30 minutes.
- Deploys go out from the release branch, never from main.

## More notes

- [Queue](queue.md) — who retries a job
`,
  'memory/auth.md': note(
    'auth',
    'where tokens come from',
    '  modified: 2026-11-10T09:00:00Z\n',
    'We moved the token service to a new host yesterday.',
  ),
  'memory/freeze.md': note('freeze', 'the audit', '  expires: 2026-10-31\n', 'Nothing is merged while auditors look.'),
  'memory/queue.md': note('queue', 'who retries a job', '', 'The broker retries a failed job on its own.'),
  'memory/invoices.md': note('invoices', 'how they are numbered', '', '# Invoices\n\nTheir numbers have no gaps.'),
  'memory/topics/checkout-flow.md': note('checkout', 'the order of steps', '', 'Payment is the last step.'),
};

export const RULES_BROKEN = [
  'broken-link',
  'contradiction',
  'dead-rule',
  'duplicate',
  'expired',
  'relative-date',
  'stale-command',
  'stale-path',
  'stale-symbol',
  'unindexed-note',
];
