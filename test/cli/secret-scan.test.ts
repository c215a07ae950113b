import assert from 'node:assert/strict';
import { sandbox } from '../support/sandbox';

describe('the scan for secrets, as built', () => {
  it('leaves no performance marks, each of which would slow the next', () => {
    const box = sandbox({
      'CLAUDE.md': `- The token is ghp_${'aB3'.repeat(12)}.\n`,
      '~/count.cjs': "process.on('exit', () => console.error(performance.getEntriesByType('mark').length));",
    });
    const run = box.cli(['check', '--json'], { env: { ...box.env, NODE_OPTIONS: '--require ../count.cjs' } });
    assert.deepEqual([run.json().findings.map(({ rule }) => rule), run.stderr], [['secret'], '0\n']);
  });
});
