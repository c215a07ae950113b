/** A small shop whose code moves on while its agent's memory does not. */

export interface Step {
  day: string;
  message: string;
  /** `null` deletes the file. */
  files: Record<string, string | null>;
}

const manifest = (scripts: Record<string, string>): string =>
  `${JSON.stringify({ name: 'lantern-shop', private: true, scripts }, null, 2)}\n`;

const client = (tries: number): string => `const RETRIES = ${tries};

export async function fetchWithRetry(url: string): Promise<Response> {
  for (let attempt = 1; ; attempt++) {
    const response = await fetch(url);
    if (response.status < 500 || attempt === RETRIES) return response;
    await new Promise(resolve => setTimeout(resolve, 200 * attempt));
  }
}
`;

const limits = (items: number): string => `export const MAX_ITEMS = ${items};\n`;

const CART = `export interface Line {
  cents: number;
  quantity: number;
}

export function cartTotal(lines: Line[], taxRate: number): number {
  const net = lines.reduce((sum, line) => sum + line.cents * line.quantity, 0);
  return Math.round(net * (1 + taxRate));
}

export function isEmpty(lines: Line[]): boolean {
  return lines.every(line => line.quantity === 0);
}
`;

const COUPONS = `export function applyLegacyCoupon(total: number, code: string): number {
  return code === 'WELCOME' ? Math.round(total * 0.9) : total;
}
`;

const SHIPPING = `export function shippingCost(grams: number): number {
  if (grams <= 500) return 390;
  if (grams <= 2000) return 590;
  return 590 + Math.ceil((grams - 2000) / 1000) * 150;
}
`;

const SHIPPING_BY_ZONE = `const CENTS = { home: 490, abroad: 1290, island: 1890 };

export function shippingCost(zone: keyof typeof CENTS): number {
  return CENTS[zone];
}
`;

const INDEX = `# Memory

## Feedback
- [Small commits](small-commits.md) — one change per commit, tests included

## Code
- HTTP calls go through \`src/api.ts\`, which retries on server errors.
- A cart holds at most \`MAX_ITEMS = 20\`.
- \`cartTotal()\` works in whole cents and rounds once, after tax.
- Coupons are applied by \`applyLegacyCoupon()\` in \`src/coupons.ts\`.
- [Checkout](checkout_flow.md) — the order of steps, and why payment comes last

## Workflow
- Install dependencies with \`npm install\`.
- Run \`npm run seed\` to fill the local database.
- Deploys go out from the release branch, never from main.
- The session cookie expires after 30 minutes.
`;

/** It names nothing of the code, so only a reader can find it false. */
const INDEX_WITH_TRIES = INDEX.replace(
  '## Code\n',
  '## Code\n- A failed request is tried three times, since the gateway drops calls.\n',
);

const LATER_NOTES = `- We moved the staging database to a new host yesterday.
- Deploys go out from the release branch, never from main.
- The session cookie expires after 45 minutes.
`;

const PRODUCTS = [
  'Storm lantern',
  'Paper globe',
  'Brass sconce',
  'Tea light',
  'Camping lamp',
  'Desk lamp',
  'Fairy lights',
  'Wall torch',
];
const PARTS = ['wick', 'glass', 'handle', 'base', 'hook', 'shade', 'cord', 'switch', 'bulb', 'box', 'label', 'strap'];
const FINISHES = ['black', 'copper'];

/** The kind of detail that an agent piles into its index until the end no longer loads. */
const CATALOGUE = [
  '',
  '## Spare parts',
  '| Product | Part | Finish | Shelf |',
  '| --- | --- | --- | --- |',
  ...PRODUCTS.flatMap(product =>
    PARTS.flatMap(part => FINISHES.map(finish => `| ${product} | ${part} | ${finish} |`)),
  ).map((row, index) => `${row} ${100 + index} |`),
  '',
  '## Corrections',
  '- Never email customers from a test run; the user had to apologise for it once.',
  '- The user prefers a short summary to a list of every changed file.',
  '',
].join('\n');

const note = (name: string, description: string, type: string, body: string): string =>
  `---\nname: ${name}\ndescription: ${description}\nmetadata:\n  type: ${type}\n---\n\n${body}\n`;

export const MEMORY_DIR = '.claude/memory';

export const STORY: Step[] = [
  {
    day: '2026-08-03',
    message: 'Open the shop',
    files: {
      '.gitignore': 'node_modules\n.claude/settings.local.json\n',
      'CLAUDE.md':
        '# Lantern shop\n\n- Prices are whole cents; see `src/cart.ts`.\n- Write a test for every bug that you fix.\n',
      'package.json': manifest({ test: 'node --test', seed: 'node scripts/seed.js' }),
      'package-lock.json': '{ "lockfileVersion": 3 }\n',
      'src/api.ts': client(3),
      'src/cart.ts': CART,
      'src/coupons.ts': COUPONS,
      'src/limits.ts': limits(20),
      'src/shipping.ts': SHIPPING,
    },
  },
  {
    day: '2026-08-17',
    message: 'Remember how the shop works',
    files: {
      [`${MEMORY_DIR}/MEMORY.md`]: INDEX,
      [`${MEMORY_DIR}/small-commits.md`]: note(
        'small-commits',
        'One change per commit, tests included',
        'feedback',
        'Keep each commit to a single change.\n\n**Why:** a mixed commit once had to be reverted whole.',
      ),
      [`${MEMORY_DIR}/checkout-flow.md`]: note(
        'checkout-flow',
        'The order of steps at checkout',
        'project',
        'Stock is reserved first, then `cartTotal()` is charged.\n\n**Why:** a refund costs more than a released reservation.\n\nThe payment call uses `fetchWithRetry()` from `src/api.ts`.',
      ),
    },
  },
  {
    day: '2026-09-09',
    message: 'Remember operations',
    files: {
      [`${MEMORY_DIR}/MEMORY.md`]: INDEX + LATER_NOTES,
      [`${MEMORY_DIR}/shipping-zones.md`]: note(
        'shipping-zones',
        'Islands cost extra to ship to',
        'reference',
        'The carrier adds a surcharge for islands, which the shop passes on.\n\n`shippingCost()` goes by the weight of the parcel.',
      ),
    },
  },
  {
    day: '2026-09-21',
    message: 'Remember the spare parts',
    files: { [`${MEMORY_DIR}/MEMORY.md`]: INDEX + LATER_NOTES + CATALOGUE },
  },
  { day: '2026-09-28', message: 'Allow larger carts', files: { 'src/limits.ts': limits(50) } },
  { day: '2026-10-05', message: 'Charge shipping by zone', files: { 'src/shipping.ts': SHIPPING_BY_ZONE } },
  { day: '2026-10-12', message: 'Drop the old coupons', files: { 'src/coupons.ts': null } },
  {
    day: '2026-10-26',
    message: 'Move to pnpm and drop the seed script',
    files: {
      'package.json': manifest({ test: 'node --test' }),
      'package-lock.json': null,
      'pnpm-lock.yaml': "lockfileVersion: '9.0'\n",
    },
  },
  {
    day: '2026-11-02',
    message: 'Give the HTTP client a folder',
    files: { 'src/api.ts': null, 'src/http/client.ts': client(3) },
  },
  {
    day: '2026-11-09',
    message: 'Remember the flaky gateway',
    files: { [`${MEMORY_DIR}/MEMORY.md`]: INDEX_WITH_TRIES + LATER_NOTES + CATALOGUE },
  },
  {
    day: '2026-11-23',
    message: 'Be more patient with the gateway',
    files: { 'src/http/client.ts': `// Every call to the payment gateway goes through here.\n\n${client(5)}` },
  },
];
