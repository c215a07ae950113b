/** Generated projects whose memory has rotted in many ways at once, with the faults close enough to collide. */
import fc from 'fast-check';
import { sandbox } from './sandbox';

const STORE = '.claude/memory';
const NOTES = ['billing', 'uploads', 'release'];

/** Each row is about one thing, so two picks from a row repeat, extend or oppose each other. */
const TOPICS = [
  [
    'Invoices are numbered per calendar year',
    'We number invoices per calendar year',
    'Invoices are numbered per calendar year, because the auditor asks',
    'Invoices are numbered per calendar year. Drafts carry a letter.',
  ],
  ['The upload limit is 5 MB', 'The upload limit is 20 MB', 'Avatars are resized. The upload limit is 5 MB.'],
  ['Always push after a commit', 'Never push after a commit'],
  ['`cartToken` identifies guests', '`cartToken` lasts a week', '`cartToken` was removed'],
  ['HTTP calls go through `src/api.ts`', 'HTTP calls go through `src/http/client.ts`', 'Retries are in `src/api.ts:1`'],
  ['Coupons are applied in `src/coupons.ts`', 'Totals come from `src/cart.ts` and `src/coupons.ts`'],
  ['Run `npm run seed` to fill the database', 'Run `pnpm run db:seed` to fill the database'],
  ['Install with `npm install`', 'Install with `pnpm install`', 'Run `npm run legacy` first'],
  ['We moved the staging host yesterday', 'We renamed `src/api.ts` callers last week'],
  ['No CI exists', 'No changelog, no CI pipeline'],
  ['[Billing](billing.md) — invoices', '[Uploads](Uploads_.md) — limits', '[Gone](gone.md) — what the carrier said'],
];

const entry = fc
  .tuple(fc.constantFrom(...TOPICS.flat()), fc.constantFrom('', '', '', '\n  - Ask the shop owner first'))
  .map(([text, nested]) => `- ${text}${nested}`);
const body = maxLength =>
  fc
    .array(
      fc.oneof(
        { arbitrary: entry, weight: 5 },
        { arbitrary: fc.constantFrom('\n## Code\n', '\n## Habits\n'), weight: 1 },
      ),
      {
        minLength: 1,
        maxLength,
        size: 'max',
      },
    )
    .map(lines => `${lines.join('\n')}\n`);

export const rottedStores = fc.record({
  instructions: body(3),
  index: body(12),
  laterIndex: body(6),
  notes: fc.array(body(4), { maxLength: NOTES.length }),
  /** Lines of harmless detail, which may push the index past its budget. */
  filler: fc.constantFrom(0, 0, 185, 230),
  lineEnd: fc.constantFrom('\n', '\r\n'),
});

export function layOutRotted({ instructions, index, laterIndex, notes, filler, lineEnd }) {
  const manifest = scripts => JSON.stringify({ name: 'shop', scripts }, null, 2);
  const saved = text => text.replaceAll('\n', lineEnd);
  const parts = Array.from({ length: filler }, (_, n) => `${n % 40 ? '' : `\n## Aisle ${n / 40}\n`}- part${n}\n`);
  const box = sandbox();
  box.commit('2026-01-05', {
    'package.json': manifest({ seed: 'node seed.js', legacy: 'node legacy.js' }),
    'package-lock.json': '{}',
    'src/api.ts': 'export function request() {}\n',
    'src/cart.ts': 'export const total = 0;\n',
    'src/coupons.ts': 'export const coupons = [];\n',
  });
  box.commit('2026-02-10', {
    'CLAUDE.md': saved(instructions),
    [`${STORE}/MEMORY.md`]: saved(index),
    ...Object.fromEntries(
      notes.map((text, at) => [`${STORE}/${NOTES[at]}.md`, saved(`---\ndescription: note: ${at}\n---\n${text}`)]),
    ),
  });
  box.commit('2026-03-15', {
    'package.json': manifest({ 'db:seed': 'node seed.js' }),
    'package-lock.json': null,
    'pnpm-lock.yaml': 'lockfileVersion: 9\n',
    'src/api.ts': null,
    'src/http/client.ts': 'export function request() {}\n',
    'src/coupons.ts': null,
    '.github/workflows/ci.yml': 'on: push\n',
  });
  box.commit('2026-04-20', { [`${STORE}/MEMORY.md`]: saved(`${index}${parts.join('')}\n## Later\n${laterIndex}`) });
  return box;
}
