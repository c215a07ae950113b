import assert from 'node:assert/strict';
import { draftsOf, findingsOf, flagged } from '../../support/check';
import { sandbox } from '../../support/sandbox';

describe('unreadable', () => {
  const causes = {
    'is not UTF-8': [
      Buffer.from('- [caf\xe9](gone.md)\n', 'latin1'),
      Buffer.from('\uFEFF- note\n', 'utf16le'),
      Buffer.from('- note\n', 'utf16le'),
    ],
    'bare carriage return': ['- one\r- two\r'],
    'Line 2 is longer than the limit': [`- one\n${'a '.repeat(50_001)}\n`],
    'limit of 10000 entries': ['- a\n'.repeat(10_001), '`a`\n'.repeat(10_001)],
    'larger than the limit of 1 MB': ['a'.repeat(1024 * 1024 + 1)],
    'nested past the limit': [`${'>'.repeat(5000)} deep\n`],
  };
  for (const [cause, contents] of Object.entries(causes)) {
    it(`says "${cause}", proposes nothing for the note, and checks the others`, async () => {
      for (const content of contents) {
        const box = sandbox({ 'memory/MEMORY.md': '- [Odd](odd.md)\n- [Gone](gone.md)\n', 'memory/odd.md': content });
        assert.deepEqual(
          (await findingsOf(box, 'unreadable')).map(({ message }) => message.includes(cause)),
          [true],
        );
        assert.deepEqual(await flagged(box, 'broken-link'), ['MEMORY.md:2 warning gone.md']);
        assert.doesNotMatch(JSON.stringify(await draftsOf(box)), /odd\.md/);
      }
    });
  }
});
