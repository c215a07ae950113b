export const lines = (...texts) => `${texts.join('\n')}\n`;

const CART = lines(
  '// Totals',
  'const empty = cartTotal([]);',
  '',
  'export function cartTotal(items) {',
  '  return items.length;',
  '}',
);

export const INDEX = lines(
  '# Memory',
  '',
  '## Code',
  '',
  '- Requests go through `src/client.ts`.',
  '- `cartTotal` in `src/cart.ts` rounds once, at the end.',
  '',
  '## Notes',
  '',
  '- [Releases](releases.md): how a version ships',
);

/** A project whose memory names one file that has since been renamed. */
export function shop(box) {
  box.commit('2026-09-01', { 'src/cart.ts': CART, 'src/client.ts': 'export const retries = 3;\n' });
  box.write({ 'memory/MEMORY.md': INDEX, 'memory/releases.md': 'Tag the commit, then publish.\n' }, '2026-09-10');
  box.commit('2026-11-02', { 'src/client.ts': null, 'src/http/client.ts': 'export const retries = 3;\n' });
}
