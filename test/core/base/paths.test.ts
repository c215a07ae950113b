import assert from 'node:assert/strict';
import path from 'node:path';
import fc from 'fast-check';
import { relativePosix } from '../../../src/base/paths';

describe('relativePosix', () => {
  it('gives what path.relative gives, however the paths are spelt', () => {
    const steps = fc.array(fc.constantFrom('shop', 'src', '.env', '..x', '.', '..', ''), { maxLength: 4 });
    fc.assert(
      fc.property(steps, steps, (above, below) => {
        const from = above.join(path.sep);
        const to = [from, ...below].join(path.sep);
        assert.equal(relativePosix(from, to), path.relative(from, to).replaceAll(path.sep, '/'));
      }),
      { seed: 1, numRuns: 2000 },
    );
  });
});
